#include "analyzer/driver/Messages.h"

#include "costmodel/Nearest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/WithColor.h"

namespace offload::driver {

namespace {

constexpr llvm::StringLiteral Prefix = "offload-estimate";

bool Quiet = false;
bool ProgressShown = false;

void clearProgress() {
  if (std::exchange(ProgressShown, false))
    llvm::errs() << "\r\x1b[K";
}

} // namespace

void printError(const llvm::Twine &Text) {
  clearProgress();
  llvm::WithColor::error(llvm::errs(), Prefix) << Text << '\n';
}

void printWarning(const llvm::Twine &Text) {
  clearProgress();
  llvm::WithColor::warning(llvm::errs(), Prefix) << Text << '\n';
}

void printNote(const llvm::Twine &Text) {
  clearProgress();
  if (!Quiet)
    llvm::WithColor::note(llvm::errs(), Prefix) << Text << '\n';
}

void printProgress(const llvm::Twine &Text) {
  clearProgress();
  if (Quiet || !llvm::errs().is_displayed())
    return;
  // A line that wraps could not be taken back.
  constexpr size_t NarrowTerminal = 79;
  llvm::errs() << llvm::StringRef(Text.str()).take_front(NarrowTerminal);
  ProgressShown = true;
}

void beQuiet() { Quiet = true; }

std::string didYouMean(llvm::StringRef Typed, llvm::ArrayRef<llvm::StringRef> Known) {
  return costmodel::suggestNearest(Typed, std::vector<std::string>(Known.begin(), Known.end()));
}

std::string suggestOrList(llvm::StringRef Typed, llvm::ArrayRef<llvm::StringRef> Known) {
  const std::string Suggestion = didYouMean(Typed, Known);
  return Suggestion.empty() ? "; the choices are " + llvm::join(Known, ", ") : Suggestion;
}

std::string counted(size_t Count, llvm::StringRef Noun) {
  return (llvm::Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

} // namespace offload::driver
