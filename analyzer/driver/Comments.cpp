#include "analyzer/driver/Comments.h"

#include "analyzer/driver/Settings.h"
#include "analyzer/driver/Sizes.h"

namespace offload::driver {

namespace {

/// The words of a comment up to "--", which begins a reason; "n = 4," counts as "n=4".
std::vector<std::string> wordsOf(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Pieces;
  llvm::SplitString(Text.split(" --").first, Pieces);
  std::vector<std::string> Words;
  for (llvm::StringRef Piece : Pieces) {
    Piece = Piece.rtrim(",;");
    if (!Words.empty() && (Piece.starts_with("=") || Words.back().ends_with('=')))
      Words.back() += Piece;
    else if (!Piece.empty())
      Words.push_back(Piece.str());
  }
  return Words;
}

/// The first line below \p Said that is not another of our comments.
unsigned lineBelow(const ir::Comment &Said, const ir::Unit &Unit) {
  unsigned Line = Said.Where.Line + 1;
  for (const ir::Comment &Other : Unit.Comments)
    if (Other.Where.File == Said.Where.File && Other.Where.Line == Line)
      ++Line;
  return Line;
}

/// How many lines of \p Function may stand above its name, which is where it is known to start.
/// One for an attribute and one for the return type; only a template, a method or a name that
/// starts its line is likely to need both.
unsigned linesAboveName(const ir::Function &Function) {
  const bool IsPlain = Function.QualifiedName == Function.Name && Function.Where.Column > 1;
  return IsPlain ? 1 : 2;
}

/// The name of the function that \p Said is in or above, or an empty string.
std::string functionAt(const ir::Comment &Said, const ir::Unit &Unit) {
  const unsigned Below = lineBelow(Said, Unit);
  const ir::Function *First = nullptr;
  for (const ir::Function &Function : Unit.Functions) {
    const Location &Where = Function.Where;
    if (Function.Maker.empty() && Where.File == Said.Where.File && Said.Where.Begin < Where.End &&
        Where.Line <= (Said.AboveDirective ? Said.Where.Line : Below + linesAboveName(Function)) &&
        (!First || Where.Begin < First->Where.Begin))
      First = &Function;
  }
  if (!First)
    return "";
  // The plain name stands for every instantiation.
  return llvm::is_contained(First->QualifiedName, '<') ? First->Name : First->QualifiedName;
}

llvm::Error readSilences(llvm::ArrayRef<std::string> Names, const ir::Comment &Said,
                         const ir::Unit &Unit, SourceComments &All) {
  if (Names.empty())
    All.Silences.push_back({Said.Where, lineBelow(Said, Unit), ""});
  for (const std::string &Name : Names) {
    if (llvm::Error Failure = checkFindingName(Name))
      return Failure;
    All.Silences.push_back({Said.Where, lineBelow(Said, Unit), Name});
  }
  return llvm::Error::success();
}

llvm::Error readComment(const ir::Comment &Said, const ir::Unit &Unit, SourceComments &All) {
  const std::vector<std::string> Words = wordsOf(Said.Text);
  if (!Words.empty() && llvm::StringRef(Words.front()).equals_insensitive("ignore"))
    return readSilences(llvm::ArrayRef(Words).drop_front(), Said, Unit, All);
  if (Words.empty() || !llvm::is_contained(Words.front(), '='))
    return llvm::createStringError("expected 'NAME=VALUE' or 'ignore FINDING'");
  for (const std::string &Word : Words) {
    auto Size = parseParam(Word, {Said.Where, "is set by this comment"});
    if (!Size)
      return Size.takeError();
    if (Size->Function.empty())
      Size->Function = functionAt(Said, Unit);
    All.Sizes.push_back(std::move(*Size));
  }
  return llvm::Error::success();
}

} // namespace

bool SourceComments::silences(const result::Finding &Found) const {
  return llvm::any_of(Silences, [&](const Silence &Said) {
    return Said.Where.File == Found.Where.File && Said.Where.Line <= Found.Where.Line &&
           Found.Where.Line <= Said.LastLine &&
           (Said.Finding.empty() || Said.Finding == Found.Name);
  });
}

SourceComments readComments(llvm::ArrayRef<ir::Unit> Units) {
  SourceComments All;
  std::set<std::pair<llvm::StringRef, unsigned>> Seen; // A header's come with many units.
  for (const ir::Unit &Unit : Units)
    for (const ir::Comment &Said : Unit.Comments) {
      if (!Seen.emplace(Said.Where.File, Said.Where.Line).second)
        continue;
      if (llvm::Error Failure = readComment(Said, Unit, All))
        All.Mistakes.push_back({Said.Where, "this 'offload-estimate:' comment is not understood: " +
                                                llvm::toString(std::move(Failure))});
    }
  return All;
}

} // namespace offload::driver
