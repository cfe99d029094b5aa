//===- Proxy.h - Between the editor and clangd ----------------------------===//
//
// Every message passes at once, and none waits for an analysis. What is ready
// is added to clangd's answers; when more becomes ready, diagnostics are sent
// again and the editor is asked to refresh its hints.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/editor/Abilities.h"
#include "analyzer/editor/Channel.h"
#include "analyzer/editor/Documents.h"

namespace offload::editor {

class Proxy {
public:
  Proxy(Channel &Editor, Channel &Clangd, Documents::Setup Config);

  /// Each is called by one thread of its own.
  void fromEditor(const std::string &Text);
  void fromClangd(const std::string &Text);
  void checkFiles();
  /// Ends the analyses. Any later call waits for ever, so the process must exit.
  void stop();

private:
  struct Question {
    std::string Method;
    llvm::json::Object Parameters;
  };
  void observe(llvm::StringRef Method, const llvm::json::Object &Parameters);
  /// Returns whether it changed \p Reply.
  bool extend(const Question &Asked, llvm::json::Object &Reply);
  bool extendCapabilities(llvm::json::Object &Reply);
  void offload(const llvm::json::Array &Arguments);
  void ask(llvm::StringRef Method, std::optional<llvm::json::Object> Parameters = std::nullopt);
  void refreshHints();
  void publish(const Document &Subject);

  Channel &Editor, &Clangd;
  const std::string BuildPath;
  std::mutex Guard;                     ///< Of all below, and of writing to the editor.
  llvm::StringMap<Question> Unanswered; ///< By id.
  Abilities Able;
  /// Neovim draws on a refresh, before it has the new hints, and not again for the same text.
  bool InNeovim = false, RefreshAgain = false;
  unsigned Requests = 0;
  Documents Open;
};

} // namespace offload::editor
