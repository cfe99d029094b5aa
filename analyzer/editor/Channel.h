//===- Channel.h - LSP messages over a pair of streams --------------------===//

#pragma once

#include "llvm/Support/JSON.h"
#include "llvm/Support/LSP/Transport.h"

namespace offload::editor {

class Channel {
public:
  Channel(int In, int Out);

  /// Nothing once the other side has closed.
  std::optional<std::string> receive();
  /// A side that has gone is not an error: the other thread sees it close.
  void send(llvm::StringRef Message);
  void send(llvm::json::Object Message);
  void close() { Out.close(); }

private:
  std::unique_ptr<FILE, int (*)(FILE *)> InFile;
  llvm::lsp::JSONTransportInputOverFile In;
  llvm::raw_fd_ostream Out;
};

/// Empty unless \p Text is a JSON object.
llvm::json::Object parseObject(llvm::StringRef Text);

} // namespace offload::editor
