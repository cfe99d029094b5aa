#include "analyzer/editor/Channel.h"

namespace offload::editor {

Channel::Channel(int In, int Out)
    : InFile(fdopen(In, "rb"), fclose), In(InFile.get()), Out(Out, /*shouldClose=*/true) {}

std::optional<std::string> Channel::receive() {
  std::string Message;
  while (!In.isEndOfInput() && !In.hasError())
    if (In.readMessage(Message).succeeded())
      return Message;
  return std::nullopt;
}

void Channel::send(llvm::StringRef Message) {
  Out << "Content-Length: " << Message.size() << "\r\n\r\n" << Message;
  Out.flush();
  Out.clear_error();
}

void Channel::send(llvm::json::Object Message) {
  Message["jsonrpc"] = "2.0";
  send(llvm::formatv("{0}", llvm::json::Value(std::move(Message))).str());
}

llvm::json::Object parseObject(llvm::StringRef Text) {
  auto Parsed = llvm::expectedToStdOptional(llvm::json::parse(Text));
  return Parsed && Parsed->getAsObject() ? std::move(*Parsed->getAsObject()) : llvm::json::Object();
}

} // namespace offload::editor
