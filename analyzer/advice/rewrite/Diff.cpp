//===- Diff.cpp - Edits as a unified diff ---------------------------------===//

#include "analyzer/advice/rewrite/Patch.h"

namespace offload::advice::rewrite {
namespace {

constexpr unsigned ContextLines = 3;

unsigned skipLines(llvm::StringRef Text, unsigned Offset, unsigned Count) {
  for (; Count > 0 && Offset < Text.size(); --Count)
    Offset = nextLine(Text, Offset);
  return Offset;
}

/// Where the lines end that \p Made changes. Lines that are only put in leave the line after them
/// as it is.
unsigned endOfLines(llvm::StringRef Text, const result::Edit &Made) {
  const auto &[Where, New] = Made;
  const bool WholeLines = lineStart(Text, Where.End) == Where.End &&
                          (New.empty() ? Where.Column == 1 : New.ends_with('\n'));
  return WholeLines ? Where.End : nextLine(Text, Where.End);
}

struct Hunk {
  unsigned FirstLine = 1;
  unsigned OldLines = 0, NewLines = 0;
  std::string Body;

  void add(char Sign, llvm::StringRef Lines) {
    for (unsigned At = 0; At < Lines.size(); At = nextLine(Lines, At)) {
      Body += Sign + Lines.slice(At, nextLine(Lines, At)).str();
      OldLines += Sign != '+';
      NewLines += Sign != '-';
    }
    if (!Lines.empty() && !Lines.ends_with("\n"))
      Body += "\n\\ No newline at end of file\n";
  }
};

/// Takes the first of \p Edits, and those after it whose lines of context meet.
Hunk takeHunk(llvm::StringRef Text, llvm::ArrayRef<result::Edit> &Edits) {
  Hunk Made{std::max(Edits.front().Where.Line, ContextLines + 1) - ContextLines};
  unsigned Done = skipLines(Text, 0, Made.FirstLine - 1);
  while (!Edits.empty() && (Made.Body.empty() ||
                            Edits.front().Where.Begin <= skipLines(Text, Done, 2 * ContextLines))) {
    const unsigned Begin = lineStart(Text, Edits.front().Where.Begin);
    Made.add(' ', Text.slice(Done, Begin));
    std::string Changed;
    unsigned Read = Done = Begin;
    for (; !Edits.empty() && lineStart(Text, Edits.front().Where.Begin) <= Done;
         Edits = Edits.drop_front()) {
      Changed += Text.slice(Read, Edits.front().Where.Begin).str() + Edits.front().Text;
      Read = Edits.front().Where.End;
      Done = std::max(Done, endOfLines(Text, Edits.front()));
    }
    Made.add('-', Text.slice(Begin, Done));
    Made.add('+', Changed + Text.slice(Read, Done).str());
  }
  Made.add(' ', Text.slice(Done, skipLines(Text, Done, ContextLines)));
  return Made;
}

} // namespace

std::string unifiedDiff(llvm::StringRef Name, llvm::StringRef Text,
                        llvm::ArrayRef<result::Edit> Edits) {
  std::string Diff = llvm::formatv("--- a/{0}\t\n+++ b/{0}\t\n", Name);
  for (unsigned Growth = 0; !Edits.empty();) {
    const Hunk Next = takeHunk(Text, Edits);
    Diff += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n{4}", Next.FirstLine, Next.OldLines,
                          Next.FirstLine + Growth, Next.NewLines, Next.Body);
    Growth += Next.NewLines - Next.OldLines;
  }
  return Diff;
}

} // namespace offload::advice::rewrite
