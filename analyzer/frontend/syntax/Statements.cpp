// Where a function's statements begin and end in its text.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

void collectJumps(const Stmt *Source, bool InLoop, bool InSwitch, std::vector<const Stmt *> &Into) {
  if (!Source || isa<LambdaExpr>(Source))
    return;
  if (isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt, CXXThrowExpr>(Source) ||
      (isa<ContinueStmt>(Source) && !InLoop) || (isa<BreakStmt>(Source) && !InLoop && !InSwitch) ||
      (isa<SwitchCase>(Source) && !InSwitch))
    return Into.push_back(Source);
  for (const Stmt *Child : Source->children())
    collectJumps(Child, InLoop || isLoop(Source), InSwitch || isa<SwitchStmt>(Source), Into);
}

} // namespace

void forEachPart(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Visit) {
  if (Root && Visit(*Root))
    for (const Stmt *Child : Root->children())
      forEachPart(Child, Visit);
}

llvm::SmallVector<const Stmt *, 4> statementsIn(const Stmt &Parent) {
  if (isa<CompoundStmt, CXXTryStmt, CXXCatchStmt>(Parent))
    return llvm::to_vector_of<const Stmt *, 4>(Parent.children());
  if (const auto *If = dyn_cast<IfStmt>(&Parent)) {
    if (If->getElse())
      return {If->getThen(), If->getElse()};
    return {If->getThen()};
  }
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return {Do->getBody()};
  if (const auto *Case = dyn_cast<SwitchCase>(&Parent))
    return {Case->getSubStmt()};
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt, LabelStmt, AttributedStmt>(Parent))
    return {llvm::to_vector_of<const Stmt *>(Parent.children()).back()};
  return {};
}

ir::TextRange Body::rangeOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Tokens = Sources.getExpansionRange(Source.getSourceRange());
  const unsigned Begin = Sources.getFileOffset(Tokens.getBegin());
  const auto Inner = statementsIn(Source);
  if (!Inner.empty() && !isa<CompoundStmt, DoStmt>(Source))
    return {Begin, rangeOf(*Inner.back()).End};
  SourceLocation Last = Tokens.getEnd();
  if (!isa<CompoundStmt, DeclStmt, NullStmt>(Source) || Source.getEndLoc().isMacroID())
    if (const auto Next = Lexer::findNextToken(Last, Sources, Context.getLangOpts());
        Next && Next->is(tok::semi))
      Last = Next->getLocation();
  return {Begin, Sources.getFileOffset(Last) +
                     Lexer::MeasureTokenLength(Last, Sources, Context.getLangOpts())};
}

std::optional<ir::TextRange> Body::tokensOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Text = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Source.getSourceRange()), Sources, Context.getLangOpts());
  if (Text.isInvalid())
    return std::nullopt;
  return ir::TextRange{Sources.getFileOffset(Text.getBegin()),
                       Sources.getFileOffset(Text.getEnd())};
}

llvm::StringRef Body::fileOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Sources.getBufferData(Sources.getFileID(Sources.getExpansionLoc(Source.getBeginLoc())));
}

std::vector<const Stmt *> Body::around(unsigned Offset) const {
  std::vector<const Stmt *> Chain{Function.getBody()};
  while (true) {
    const auto Inner = statementsIn(*Chain.back());
    const auto *Next = llvm::partition_point(Inner, [&](const Stmt *Statement) {
      return !Statement || rangeOf(*Statement).End <= Offset;
    });
    if (Next == Inner.end() || !rangeOf(**Next).holds(Offset))
      return Chain;
    Chain.push_back(*Next);
    if ((*Next)->getBeginLoc().isMacroID() && !statementsIn(**Next).empty() &&
        (*Next)->getEndLoc().isMacroID())
      return Chain; // Nothing can be put inside a macro.
  }
}

std::optional<ir::Statements> Body::statementsOver(unsigned First, unsigned Last) const {
  const std::vector<const Stmt *> From = around(First), To = around(Last);
  size_t Depth = std::ranges::mismatch(From, To).in1 - From.begin();
  if (Depth == From.size() || Depth == To.size() || !isa<CompoundStmt>(From[Depth - 1]))
    --Depth;
  if (Depth == 0 || isa<AttributedStmt>(From[Depth - 1]))
    return std::nullopt;
  ir::Statements Found{.Over = {rangeOf(*From[Depth]).Begin, rangeOf(*To[Depth]).End},
                       .Count = 0,
                       .IsBareBody = !isa<CompoundStmt>(From[Depth - 1])};
  std::vector<const Stmt *> Jumps;
  for (const Stmt *Statement : statementsIn(*From[Depth - 1]))
    if (Statement && Found.Over.holds(rangeOf(*Statement).Begin)) {
      ++Found.Count;
      collectJumps(Statement, /*InLoop=*/false, /*InSwitch=*/false, Jumps);
      Found.Declares |= isa<DeclStmt>(Statement);
    }
  Found.Leaves = !Jumps.empty();
  if (llvm::all_of(Jumps, [](const Stmt *Jump) {
        return isa<ReturnStmt>(Jump) && Jump->getBeginLoc().isFileID();
      }))
    for (const Stmt *Jump : Jumps)
      Found.Returns.push_back(
          {.Over = rangeOf(*Jump),
           .IsBareBody = !isa<CompoundStmt>(around(rangeOf(*Jump).Begin).end()[-2])});
  if (const auto *If = dyn_cast<IfStmt>(From[Depth]))
    Found.TestEnd = rangeOf(*If->getThen()).Begin;
  return Found;
}

} // namespace offload::frontend::syntax
