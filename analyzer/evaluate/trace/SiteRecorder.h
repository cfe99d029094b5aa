//===- SiteRecorder.h - The statements of a walk, and the state at each ---===//
//
// Memory keeps the history of every object while a recorder is attached. So a
// statement needs only the time at which it was last reached, and what a name
// held there can be read afterwards.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/ir/Trace.h"

namespace offload::evaluate {

using SourceLookup = std::function<const ir::SourceFunction *(const ir::Function &)>;

class SiteRecorder {
public:
  SiteRecorder(Evaluator &Walk, SourceLookup SourceOf)
      : Walk(Walk), SourceOf(std::move(SourceOf)) {}

  // Called by the walk. The first two come just inside a frame's life.
  void enterCall();
  void leaveCall();
  void begin(const ir::Stmt &Subject);
  void end(const ir::Stmt &Subject);
  void noteDeclared(int64_t Local);
  /// Around one walk of a loop's body. The second returns the handle that noteSolved takes.
  void enterBody();
  unsigned leaveBody();
  void noteSolved(unsigned Body, const llvm::DenseMap<Expr, Expr> &Placeholders);

  std::optional<Expr> valueOf(ir::Moment When, const ir::AccessPath &Name);
  std::optional<Expr> elementAt(ir::Moment When, const Expr &Address, ir::Type Ty);
  bool isIndirect(unsigned Site) const { return Calls.at(Site).Indirect; }

private:
  struct Instant {
    size_t Version = 0; ///< Of the memory.
    unsigned Body = 0;  ///< The innermost open loop, in Bodies; 0 for none.
  };
  struct LoopBody {
    unsigned Outer = 0, Depth = 0;
    Time Entered = 0;
    size_t AtHead = 0, AtEnd = 0;
    llvm::DenseMap<Expr, Expr> Solved{0};
  };
  struct Call {
    const ir::SourceFunction *Source = nullptr;
    const program::Definition *Running = nullptr;
    size_t Frame = 0;
    bool Indirect = false;
    unsigned Last = 0; ///< The statement that ran last.
    llvm::DenseMap<unsigned, unsigned> Sites;
    std::vector<std::optional<Value>> Locals;
    llvm::DenseMap<int64_t, unsigned> DeclaredIn;
  };

  Instant now() const { return {Walk.Mem.historyLength(), OpenBody}; }
  Call *runningCall();
  unsigned siteOf(Call &Running, unsigned Index);
  std::optional<size_t> localOf(const Call &Owner, unsigned Statement, unsigned Declared) const;
  std::optional<Expr> read(Instant When, const Expr &Address, llvm::StringRef Slot, ir::Type Ty);
  Expr solved(Instant When, Expr Held) const;

  Evaluator &Walk;
  SourceLookup SourceOf;
  std::map<unsigned, Call> Calls; ///< By site.
  llvm::DenseMap<std::tuple<unsigned, const ir::Stmt *, const ir::Function *>, unsigned> CallSites;
  std::vector<unsigned> OpenCalls;
  std::vector<std::array<Instant, 2>> Instants; ///< Before and after each site.
  std::vector<LoopBody> Bodies{1};
  unsigned OpenBody = 0;
  const ir::Stmt *Running = nullptr;
};

} // namespace offload::evaluate
