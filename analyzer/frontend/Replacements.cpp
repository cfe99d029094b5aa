#include "analyzer/frontend/Replacements.h"

#include "clang/Tooling/Core/Replacement.h"

namespace offload::frontend {

llvm::Expected<std::string>
applyReplacements(llvm::StringRef Text,
                  llvm::ArrayRef<std::pair<Location, llvm::StringRef>> Edits) {
  clang::tooling::Replacements All;
  for (const auto &[Where, New] : Edits) {
    if (Where.End > Text.size())
      return llvm::createStringError("'" + Where.File + "' changed while it was being analysed");
    if (llvm::Error Conflict = All.add({Where.File, Where.Begin, Where.End - Where.Begin, New}))
      return Conflict;
  }
  return clang::tooling::applyAllReplacements(Text, All);
}

} // namespace offload::frontend
