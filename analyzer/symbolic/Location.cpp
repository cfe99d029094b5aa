#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/StringSet.h"

#include <mutex>

namespace offload {

llvm::StringRef intern(llvm::StringRef Text) {
  static std::mutex Guard;
  static llvm::StringSet<> Pool;
  const std::scoped_lock Lock(Guard);
  return Pool.insert(Text).first->getKey();
}

} // namespace offload
