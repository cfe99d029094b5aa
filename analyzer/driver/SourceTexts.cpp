#include "analyzer/driver/SourceTexts.h"

#include "analyzer/driver/Parse.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace offload::driver {

llvm::Expected<std::string> readSource(llvm::StringRef Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createFileError(frontend::displayPath(Path), Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

program::FileSystemRef overlaySources(const SourceTexts &Texts) {
  const auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  const auto Both = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(sourceFileSystem());
  Both->pushOverlay(Memory);
  for (const auto &[Path, Text] : Texts)
    Memory->addFile(Path, 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
  return Both;
}

} // namespace offload::driver
