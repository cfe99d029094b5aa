//===- Job.h - One analysis of one buffer ---------------------------------===//
//
// Each runs in a process of its own. So a stale one can be killed, a crash
// costs only its hints, and the launcher's memory does not grow.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/editor/Annotations.h"

namespace offload::editor {

/// The launcher runs itself with this, and sends one request.
constexpr llvm::StringLiteral JobFlag = "--offload-job";

struct Request {
  Buffer Shown;
  std::map<std::string, std::string> OtherBuffers; ///< Text by file.
  std::string BuildPath;
  std::string Handover; ///< The plugin's folder; empty if there is no plugin.
  bool Alone = false;   ///< Leave out the rest of the project, whose summaries are being built.
  std::optional<int64_t> Loop; ///< The offset of one to offload.
};

llvm::json::Value toJSON(const Request &Asked);
bool fromJSON(const llvm::json::Value &Given, Request &Asked, llvm::json::Path At);

/// The annotations, with the files whose change calls for a new job under "watch". For a
/// loop to offload, the "edit" and a "message" for the user instead.
llvm::json::Object runJob(const Request &Asked);

} // namespace offload::editor
