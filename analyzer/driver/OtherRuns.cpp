//===- OtherRuns.cpp - A program's code, widened to all its builds and runs ===//

#include "analyzer/driver/OtherRuns.h"

#include "analyzer/frontend/commands/OwnClang.h"
#include "analyzer/ir/Build.h"
#include "analyzer/ir/Serialize.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace offload::driver {
namespace {

/// The system's, Clang's, those of conda's compilers, and our stand-ins.
bool isSystemHeader(llvm::StringRef File) {
  return File.starts_with("/usr/") || File.starts_with(frontend::resourceDirectory()) ||
         File.contains("-conda-linux-gnu/") || File.contains("/offload-estimate/include/");
}

/// What the preprocessor could make otherwise of one file.
struct Variation {
  std::vector<unsigned> Conditionals, Assertions; ///< Offsets.
  llvm::StringSet<> Tested;                       ///< The macros that are defined under an `#if`.
  bool DropsAssertions = false;
};

Variation scan(llvm::StringRef Text) {
  static const llvm::Regex Directive("^[[:space:]]*#[[:space:]]*([a-z]+)(.*)$");
  Variation Found;
  unsigned Depth = 0, HasGuard = 0;
  for (const llvm::StringRef Line : llvm::split(Text, '\n')) {
    const unsigned Offset = Line.data() - Text.data();
    if (Line.contains("assert(") || Line.contains("assert ("))
      Found.Assertions.push_back(Offset);
    llvm::SmallVector<llvm::StringRef, 3> Parts;
    if (!Line.contains('#') || !Directive.match(Line, &Parts))
      continue;
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Parts[2], Words, " \t\r()!&|<>=+-*");
    const llvm::StringRef First = Words.empty() ? "" : Words.front();
    if (Parts[1] == "endif") {
      Depth -= Depth > 0;
    } else if (Parts[1] == "define") {
      Found.DropsAssertions |= First == "NDEBUG";
      if (Depth > HasGuard)
        Found.Tested.insert(First);
    } else if (Parts[1].starts_with("if") || Parts[1].starts_with("el")) {
      // An include guard defines its macro with no value, and is no choice.
      if (Depth == 0)
        HasGuard =
            Parts[1] == "ifndef" &&
            llvm::Regex(("define[ \t]+" + llvm::Regex::escape(First) + "[ \t\r]*\n")).match(Text);
      Depth += Parts[1].starts_with("if");
      // No build has the first, and one without the others has no directive to fix.
      if (!llvm::is_contained({"0", "_OPENMP", "_OPENACC"}, Words.empty() ? "0" : Words.back()))
        Found.Conditionals.push_back(Offset);
    }
  }
  return Found;
}

/// Puts code that may do anything where \p Offset lies, in \p Body and in the statements around it.
void insertUnknown(ir::Stmts &Body, const Location &At) {
  auto Next = llvm::find_if(Body, [&](const ir::Stmt &Statement) {
    return Statement.Where.File == At.File && Statement.Where.Begin > At.Begin;
  });
  // The text may be in any of the last statements that begin before it: a data region is several.
  for (ir::Stmt &Before : llvm::reverse(llvm::make_range(Body.begin(), Next))) {
    for (ir::Stmts *Inner : {&Before.Body, &Before.Other})
      if (!Inner->empty())
        insertUnknown(*Inner, At);
    if (!Before.Body.empty() || !Before.Other.empty())
      break;
  }
  const ir::Stmt Unknown{.Kind = ir::StmtKind::Opaque,
                         .Flags = ir::Stmt::Unbounded,
                         .Number = static_cast<int64_t>(ir::Obstacle::Unsupported),
                         .Text = "has code that another build changes",
                         .Where = At};
  Body.insert(Next, Unknown);
}

class Widener {
public:
  Widener(const Project &Opened, llvm::vfs::FileSystem &Files) : Files(Files) {
    for (const frontend::Command &Compile : Opened.Commands)
      for (const auto &[Index, Flag] : llvm::enumerate(Compile.Flags))
        if (llvm::StringRef Rest = Flag;
            Rest.consume_front("-D") || (Index > 0 && Compile.Flags[Index - 1] == "-D"))
          Settable.insert(Rest.split('=').first);
  }

  void widen(ir::Unit &Unit) {
    Declared.clear();
    for (const ir::Function &Code : Unit.Functions)
      if (!Code.InLibrary && Code.Where)
        variationOf(Code.Where.File);
    // A header of settings has no function of its own.
    for (const std::string &File : Unit.FilesRead)
      if (!isSystemHeader(File))
        variationOf(File);
    for (ir::Global &Variable : Unit.Globals)
      if (!Variable.Constant && Variable.As.Ty.isInteger() &&
          !llvm::is_contained(Variable.Key, '@'))
        Variable.Defined = false;
    for (ir::Function &Code : Unit.Functions) {
      if (Code.InLibrary)
        continue;
      widen(Code.Body, Unit, /*InBranch=*/false);
      if (Code.Where)
        addUnknowns(Code);
    }
  }

private:
  const Variation &variationOf(llvm::StringRef File) {
    const auto [Entry, IsNew] = Variations.try_emplace(File);
    if (IsNew)
      if (const auto Text = Files.getBufferForFile(File)) {
        Entry->second = scan((*Text)->getBuffer());
        Settable.insert_range(Entry->second.Tested.keys());
        if (Entry->second.DropsAssertions)
          Settable.insert("NDEBUG");
      }
    return Entry->second;
  }

  void addUnknowns(ir::Function &Code) {
    const Variation &Text = variationOf(Code.Where.File);
    std::vector<unsigned> Offsets = Text.Conditionals;
    if (Settable.contains("NDEBUG"))
      llvm::append_range(Offsets, Text.Assertions);
    for (const unsigned Offset : Offsets)
      if (Location At = Code.Where; At.Begin < Offset && Offset < At.End) {
        At.Begin = At.End = Offset;
        insertUnknown(Code.Body, At);
      }
  }

  void widen(ir::Stmts &Body, ir::Unit &Unit, bool InBranch) {
    // Going on after the exit only adds paths. One that does nothing first need not.
    if (InBranch && Body.size() > 1 && Body.back().Kind == ir::StmtKind::Abort)
      Body.back().Kind = ir::StmtKind::Opaque;
    for (ir::Stmt &Statement : Body) {
      for (ir::Value &Operand : Statement.Operands)
        widen(Operand, Unit);
      for (ir::Stmts *Inner : {&Statement.Body, &Statement.Other})
        widen(*Inner, Unit, InBranch || Statement.Kind == ir::StmtKind::If);
    }
  }

  void widen(ir::Value &Subject, ir::Unit &Unit) {
    for (ir::Value &Operand : Subject.Operands)
      widen(Operand, Unit);
    if (Subject.Kind != ir::ValueKind::Integer || Subject.Text.empty() ||
        !(Subject.Configurable || Settable.contains(Subject.Text)))
      return;
    const std::string Key = ("#define " + Subject.Text).str();
    if (Declared.insert(Key).second)
      Unit.Globals.push_back({.Key = Key,
                              .As = {.Name = Subject.Text, .Ty = Subject.Ty},
                              .Bytes = Subject.Ty.Bytes,
                              .Constant = true});
    Subject = ir::load(ir::globalAddress(Key), Subject.Ty);
  }

  llvm::vfs::FileSystem &Files;
  llvm::StringMap<Variation> Variations;
  llvm::StringSet<> Settable; ///< Macros.
  llvm::StringSet<> Declared; ///< The globals that stand for those, in the unit at hand.
};

} // namespace

std::vector<Summary> widenToOtherRuns(llvm::ArrayRef<Summary> Summaries, const Project &Opened,
                                      llvm::vfs::FileSystem &Files) {
  Widener Wider(Opened, Files);
  std::vector<Summary> Widened;
  for (ir::Unit &Unit : readUnits(Summaries, Opened.Config.Jobs).Read) {
    Wider.widen(Unit);
    const std::string File = Unit.File;
    Widened.emplace_back(File, ir::serialize(std::move(Unit)));
  }
  return Widened;
}

} // namespace offload::driver
