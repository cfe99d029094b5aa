//===- Annotations.h - A result, as an editor shows it for one file -------===//

#pragma once

#include "analyzer/driver/Pipeline.h"
#include "analyzer/editor/Positions.h"

namespace offload::editor {

struct Buffer {
  std::string File, Uri, Text, Encoding;
};

/// An object of lists in LSP's own forms: "diagnostics", "hints", "hovers" and "actions". The last
/// two have the range in which they apply.
llvm::json::Object annotate(const driver::Outcome &Done, const Buffer &Shown);

/// The same object with one diagnostic, for a mistake in the configuration.
llvm::json::Object annotateFailure(const std::string &Message, const Buffer &Shown);

} // namespace offload::editor
