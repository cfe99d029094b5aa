#include "costmodel/Nearest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace offload::costmodel {

constexpr size_t MostSuggestions = 3;

static std::string lettersAndDigits(llvm::StringRef Text) {
  std::string Kept = Text.lower();
  llvm::erase_if(Kept, [](char Item) { return !llvm::isAlnum(Item); });
  return Kept;
}

std::string suggestNearest(llvm::StringRef Name, llvm::ArrayRef<std::string> Known) {
  const std::string Wanted = lettersAndDigits(Name);
  size_t Least = std::max<size_t>(2, Wanted.size() / 2) + 1;
  std::vector<std::string> Nearest;
  for (const std::string &Candidate : Known) {
    const std::string Plain = lettersAndDigits(Candidate);
    // "h100" is nearer to "h100-sxm" than to "h200", whatever the number of edits.
    const bool IsPart = !Wanted.empty() && (llvm::StringRef(Plain).contains(Wanted) ||
                                            llvm::StringRef(Wanted).contains(Plain));
    const size_t Distance = IsPart ? 0 : llvm::StringRef(Wanted).edit_distance(Plain);
    if (Distance < Least) {
      Least = Distance;
      Nearest = {Candidate};
    } else if (Distance == Least && !Nearest.empty() && Nearest.size() < MostSuggestions) {
      Nearest.push_back(Candidate);
    }
  }
  return Nearest.empty() ? "" : "; did you mean '" + llvm::join(Nearest, "' or '") + "'?";
}

} // namespace offload::costmodel
