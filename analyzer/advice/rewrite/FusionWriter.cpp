#include "analyzer/advice/rewrite/FusionWriter.h"

#include "analyzer/advice/rewrite/KernelWriter.h"

namespace offload::advice::rewrite {
namespace {

/// The text of one part, without the headers of its thread loops.
class PartWriter {
public:
  PartWriter(const plan::Kernel &Moved, const Changes &Reworded, const Patch &Text)
      : Fn(*Moved.Loop.Fn), Body(Moved.threadLoops().back() + 1), Reworded(Reworded), Text(Text) {}

  /// The comments that stand in \p Gap. A barrier there has no threads left to hold back.
  Lines commentsIn(ir::TextRange Gap) const {
    Lines Found = Text.commentsIn(Gap);
    llvm::erase_if(Found,
                   [](llvm::StringRef Line) { return Line.ltrim(" \t#").starts_with("pragma"); });
    return Found;
  }

  Lines headed(std::string Head, const Lines &Inside) const {
    Lines Made{std::move(Head) + "{"};
    for (const std::string &Line : Inside)
      Made.push_back(Line.empty() ? "" : Text.indentUnit() + Line);
    Made.emplace_back("}");
    return Made;
  }

  /// With \p HasScope, braces stand around it already.
  Lines write(unsigned Index, bool HasScope = false) const {
    const ir::SourceStatement &Own = Fn[Index];
    if (Index == Body)
      return bodyLines(HasScope);
    if (Own.Test)
      return headed(llvm::join(Text.excerpt({Own.Over.Begin, Own.Test->End}), "\n") + " ",
                    write(Index + 1, /*HasScope=*/true));
    if (Own.Kind == ir::SourceKind::Loop)
      return write(Index + 1, HasScope);
    Lines Made = commentsIn({Own.Over.Begin + 1, Fn[Index + 1].Start});
    llvm::append_range(Made, write(Index + 1, HasScope));
    llvm::append_range(Made, commentsIn({Fn[Index + 1].Over.End, Own.Over.End - 1}));
    return Made;
  }

private:
  Lines bodyLines(bool HasScope) const {
    const std::vector<unsigned> Children = Fn.Syntax.childrenOf(Body);
    if (Fn[Body].Kind != ir::SourceKind::Block || Children.empty())
      return Text.excerpt(Text.withTrailingComment(Fn[Body].Over), Reworded);
    const placement::StatementRange All({&Fn, Children.front()}, Children.back());
    const ir::TextRange Code = Text.withTrailingComment(All.text());
    Lines Made = commentsIn({Fn[Body].Over.Begin + 1, Code.Begin});
    llvm::append_range(Made, Text.excerpt(Code, Reworded));
    llvm::append_range(Made, commentsIn({Code.End, Fn[Body].Over.End - 1}));
    return All.declares() && !HasScope ? headed("", Made) : Made;
  }

  const ir::SourceFunction &Fn;
  const unsigned Body;
  const Changes &Reworded;
  const Patch &Text;
};

} // namespace

void writeFusion(const plan::Fusion &Run, const std::string &Condition, ir::Tracer &Source,
                 Locals &Names, Patches &Files) {
  const ir::SourceFunction &Fn = *Run.Over.Fn;
  const plan::Kernel &First = *Run.Parts.front();
  const Patch &Text = Files.of(Fn);
  LaunchText Launch(Run.Over.First);
  Lines &Made = Launch.Around.Before;
  Made.push_back("/* Fuse " + std::to_string(Run.Parts.size()) + " loops into one launch. */");
  Changes Reworded;
  for (const plan::Kernel *Part : Run.Parts)
    Reworded.merge(declareKernel(*Part, Launch, Source, Names, Files));
  Lines Nest;
  unsigned Statement = Run.Over.First, Done = Fn[Statement].Start;
  for (const plan::Kernel *Part : Run.Parts) {
    const PartWriter Writer(*Part, Reworded, Text);
    llvm::append_range(Nest, Writer.commentsIn({Done, Fn[Statement].Start}));
    llvm::append_range(Nest, Writer.write(Statement));
    Done = Text.withTrailingComment(Fn[Statement].Over).End;
    Statement = Fn[Statement].Next;
  }
  const std::vector<unsigned> Levels = First.threadLoops();
  for (const unsigned Level : llvm::reverse(Levels))
    Nest = PartWriter(First, Reworded, Text)
               .headed(llvm::join(Text.excerpt({Fn[Level].Over.Begin, Fn[Level].Loop->HeaderEnd},
                                               Reworded),
                                  "\n") +
                           " ",
                       Nest);
  const bool UsesLanes = llvm::all_of(Run.Parts, std::mem_fn(&plan::Kernel::UsesLanes));
  Made.push_back(std::string("#pragma omp target teams distribute parallel for") +
                 (UsesLanes ? " simd" : "") + Launch.Sharing.text() +
                 threadLimitOf(First.GroupSize) + Launch.Maps.text());
  llvm::append_range(Made, Nest);
  Files.replaceUnder(Condition, Run.Over, std::move(Launch.Around));
}

} // namespace offload::advice::rewrite
