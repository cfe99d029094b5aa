//===- Abilities.h - What the editor says that it supports ----------------===//
//
// Annotations are made in LSP's richest forms. These functions give each the
// form that this editor asked for in its `initialize` request, or withhold it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/Support/JSON.h"

namespace offload::editor {

/// The object at the end of \p Keys, or an empty one.
const llvm::json::Object &dig(const llvm::json::Object &From,
                              std::initializer_list<llvm::StringRef> Keys);

struct Abilities {
  static Abilities declaredIn(const llvm::json::Object &Capabilities);

  llvm::json::Object diagnostic(llvm::json::Object Ours) const;
  /// As a CodeAction or a Command. Nothing if the editor could not carry it out.
  std::optional<llvm::json::Object> action(llvm::json::Object Ours) const;
  /// A hover's contents: clangd's \p Own, which may be empty, and then \p Text as it is laid out.
  llvm::json::Object hover(const llvm::json::Object &Own, llvm::StringRef Text) const;

  bool Hints = false, RefreshesHints = false;
  bool DiagnosticVersions = false, RelatedInformation = false;
  bool ActionLiterals = false, PreferredActions = false, AppliesEdits = false;
  bool MarkdownHovers = false;
};

} // namespace offload::editor
