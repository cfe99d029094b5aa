#include "analyzer/frontend/parse/Chevrons.h"

namespace offload::frontend {

namespace {

constexpr size_t ChevronLength = 3;
constexpr llvm::StringLiteral Blanks = " \t\r\n";

/// The length of the three \p Sign at the start of \p Text, with the blanks between; else 0.
size_t chevronAt(llvm::StringRef Text, char Sign) {
  llvm::StringRef Rest = Text;
  for (size_t Count = 0; Count < ChevronLength; ++Count) {
    Rest = Rest.ltrim(Blanks);
    if (!Rest.starts_with(Sign))
      return 0;
    Rest = Rest.drop_front();
  }
  return Text.size() - Rest.size();
}

/// The chevrons of \p Text's launches that hold blanks.
std::vector<llvm::StringRef> spacedChevrons(llvm::StringRef Text) {
  std::vector<llvm::StringRef> Found;
  for (size_t Start = Text.find('<'); Start != Text.npos; Start = Text.find('<', Start + 1)) {
    const llvm::StringRef Opening = Text.substr(Start, chevronAt(Text.substr(Start), '<'));
    // `operator<< <T>` names a template.
    if (Opening.empty() || Text.take_front(Start).rtrim(Blanks).ends_with("operator"))
      continue;
    const llvm::StringRef Rest = Text.slice(Start, Text.find(';', Start));
    for (size_t End = Rest.find('>'); End != Rest.npos; End = Rest.find('>', End + 1)) {
      const llvm::StringRef Closing = Rest.substr(End, chevronAt(Rest.substr(End), '>'));
      if (Closing.empty() || !Rest.substr(End + Closing.size()).ltrim(" \t\r\n\\").starts_with("("))
        continue;
      for (const llvm::StringRef Chevron : {Opening, Closing})
        if (Chevron.size() > ChevronLength)
          Found.push_back(Chevron);
      break;
    }
  }
  return Found;
}

class JoinedFile : public llvm::vfs::File {
public:
  explicit JoinedFile(std::unique_ptr<llvm::vfs::File> Inner) : Inner(std::move(Inner)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return Inner->status(); }
  llvm::ErrorOr<std::string> getName() override { return Inner->getName(); }
  std::error_code close() override { return Inner->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t Size, bool NullTerminated, bool Volatile) override {
    auto Read = Inner->getBuffer(Name, Size, NullTerminated, Volatile);
    const llvm::StringRef Text = Read ? (*Read)->getBuffer() : "";
    const std::vector<llvm::StringRef> Spaced = spacedChevrons(Text);
    if (Spaced.empty())
      return Read;
    std::string Joined = Text.str();
    for (const llvm::StringRef Chevron : Spaced) {
      const auto First = Joined.begin() + (Chevron.data() - Text.data());
      std::stable_partition(First, First + std::ssize(Chevron),
                            [&](char Next) { return Next == Chevron.front(); });
    }
    return llvm::MemoryBuffer::getMemBufferCopy(Joined, Name);
  }

private:
  std::unique_ptr<llvm::vfs::File> Inner;
};

class JoiningFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (!Opened)
      return Opened;
    return std::make_unique<JoinedFile>(std::move(*Opened));
  }
};

} // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withJoinedChevrons(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  return llvm::makeIntrusiveRefCnt<JoiningFileSystem>(std::move(Files));
}

} // namespace offload::frontend
