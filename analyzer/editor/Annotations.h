//===- Annotations.h - A result, as an editor shows it for one file -------===//

#pragma once

#include "analyzer/driver/Pipeline.h"
#include "analyzer/editor/Positions.h"

namespace offload::editor {

struct Buffer {
  std::string File, Uri, Text, Encoding;
};

/// Offloads a loop. Its arguments are the document's URI and the loop's byte offset.
constexpr llvm::StringLiteral OffloadCommand = "offload-estimate.offloadLoop";

/// The WorkspaceEdit for \p Edits; nothing if they reach into another file.
std::optional<llvm::json::Object> workspaceEdit(llvm::ArrayRef<result::Edit> Edits,
                                                const Buffer &Shown);

/// An object of lists in LSP's own forms: "diagnostics", "hints", "hovers" and "actions". The last
/// two have the range in which they apply.
llvm::json::Object annotate(const driver::Outcome &Done, const Buffer &Shown);

/// The same object with one diagnostic, for a mistake in the configuration.
llvm::json::Object annotateFailure(const std::string &Message, const Buffer &Shown);

} // namespace offload::editor
