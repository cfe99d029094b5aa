#include "analyzer/program/Digest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"

namespace offload::program {

std::string digest(llvm::ArrayRef<llvm::StringRef> Parts) {
  llvm::BLAKE3 Hash;
  for (const llvm::StringRef Part : Parts) {
    Hash.update(Part);
    Hash.update(":" + std::to_string(Part.size()) + ";");
  }
  return llvm::toHex(Hash.final<DigestLength / 2>(), /*LowerCase=*/true);
}

} // namespace offload::program
