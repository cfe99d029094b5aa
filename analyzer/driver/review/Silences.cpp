//===- Silences.cpp - A change cannot silence its own findings ------------===//

#include "analyzer/driver/review/Silences.h"

#include "analyzer/ir/Serialize.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace offload::driver {

namespace {

constexpr llvm::StringLiteral Keyword = "ignore";

using Place = std::pair<llvm::StringRef, unsigned>;

/// The words of a comment without its reason, and the text of its line and the next.
struct Silence {
  std::string Words, Code;
};

Place placeOf(const ir::Comment &Said) { return {Said.Where.File, Said.Where.Begin}; }

std::string withoutSpaces(llvm::StringRef Text) {
  std::string Kept;
  llvm::copy_if(Text, std::back_inserter(Kept), std::not_fn(llvm::isSpace));
  return Kept;
}

std::optional<ir::Unit> unitWithSilences(const Summary &Made) {
  if (Made.failure() || !Made.bytes().contains_insensitive(Keyword))
    return std::nullopt;
  return llvm::expectedToOptional(ir::deserialize(Made.bytes()));
}

std::map<Place, Silence> silencesIn(llvm::ArrayRef<Summary> Summaries,
                                    llvm::vfs::FileSystem &Files) {
  std::map<Place, Silence> Found;
  for (const Summary &Made : Summaries) {
    const std::optional<ir::Unit> Unit = unitWithSilences(Made);
    for (const ir::Comment &Said :
         Unit ? llvm::ArrayRef(Unit->Comments) : llvm::ArrayRef<ir::Comment>()) {
      const llvm::StringRef Words = llvm::StringRef(Said.Text).split(" --").first;
      if (!Words.starts_with_insensitive(Keyword) || Words.contains('=') ||
          Found.contains(placeOf(Said)))
        continue;
      const auto Buffer = Files.getBufferForFile(Said.Where.File);
      const llvm::StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
      const size_t Begin = Text.rfind('\n', Said.Where.Begin) + 1;
      const size_t End = Text.find('\n', Text.find('\n', Begin) + 1);
      Found[placeOf(Said)] = {withoutSpaces(Words), withoutSpaces(Text.slice(Begin, End))};
    }
  }
  return Found;
}

} // namespace

unsigned dropNewSilences(llvm::MutableArrayRef<Summary> After, llvm::vfs::FileSystem &NewFiles,
                         llvm::ArrayRef<Summary> Before, llvm::vfs::FileSystem &OldFiles) {
  std::map<Place, Silence> New = silencesIn(After, NewFiles);
  if (New.empty())
    return 0;
  std::map<Place, Silence> Old = silencesIn(Before, OldFiles);
  for (std::string Silence::*Key : {&Silence::Code, &Silence::Words})
    std::erase_if(New, [&](const auto &Own) {
      const auto Twin = llvm::find_if(
          Old, [&](const auto &Other) { return Other.second.*Key == Own.second.*Key; });
      if (Twin == Old.end())
        return false;
      Old.erase(Twin);
      return true;
    });
  for (Summary &Made : After)
    if (std::optional<ir::Unit> Unit = New.empty() ? std::nullopt : unitWithSilences(Made);
        Unit && std::erase_if(Unit->Comments,
                              [&](const ir::Comment &Said) { return New.contains(placeOf(Said)); }))
      Made = Summary(Made.origin(), ir::serialize(std::move(*Unit)));
  return New.size();
}

} // namespace offload::driver
