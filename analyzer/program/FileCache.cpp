#include "analyzer/program/FileCache.h"

#include "analyzer/program/Digest.h"

namespace offload::program {

// A page is: its key, the length of its answer, a newline, the answer.

void FileCache::open() {
  if (std::exchange(Opened, true) || !(Stored = Disk.find(Title)))
    return;
  for (llvm::StringRef Rest = Stored->Content; !Rest.empty();) {
    const auto [LengthText, After] = Rest.substr(DigestLength).split('\n');
    size_t Length = 0;
    if (LengthText.getAsInteger(10, Length))
      return;
    Pages[Rest.take_front(DigestLength).str()].Answer = After.take_front(Length);
    Rest = After.substr(Length);
  }
}

std::optional<llvm::StringRef> FileCache::find(llvm::StringRef Key) {
  const std::scoped_lock Lock(Guard);
  open();
  const auto Found = Pages.find(Key);
  if (Found == Pages.end())
    return std::nullopt;
  Found->second.Used = true;
  return Found->second.Answer;
}

void FileCache::write(llvm::StringRef Key, std::string Answer) {
  const std::scoped_lock Lock(Guard);
  open();
  Page &Own = Pages[Key.str()];
  Own.Answer = Own.Written = std::move(Answer);
  Changed = Own.Used = true;
}

size_t FileCache::store() const {
  if (!Changed)
    return 0;
  std::string Content;
  llvm::raw_string_ostream Out(Content);
  for (const auto &[Key, Page] : Pages)
    if (Page.Used)
      Out << Key << Page.Answer.size() << '\n' << Page.Answer;
  Disk.store(Title, /*Dependencies=*/"", Content);
  return Content.size();
}

} // namespace offload::program
