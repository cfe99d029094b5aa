//===- Crashes.h - A fault of ours costs one function, not the run --------===//

#pragma once

#include "analyzer/ir/Code.h"
#include "analyzer/result/Result.h"

#include <mutex>
#include <set>

namespace offload::driver {

class Crashes {
public:
  Crashes();

  /// Runs \p Job, which is about \p Code, and returns false if it crashed. For any thread.
  bool survives(const ir::Function &Code, llvm::function_ref<void()> Job);
  std::vector<result::FailedFile> list() const;

private:
  std::mutex Guard;
  std::set<std::pair<llvm::StringRef, std::string>> Functions; ///< By file and name.
};

} // namespace offload::driver
