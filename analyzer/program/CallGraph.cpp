#include "analyzer/program/CallGraph.h"
#include "analyzer/ir/Build.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace offload::program {
namespace {

/// An edge for each call site.
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

bool involvesDevice(const ir::Stmt &Subject) {
  const auto Way = static_cast<ir::Direction>(Subject.Number);
  switch (Subject.Kind) {
  case ir::StmtKind::Map:
    return true;
  case ir::StmtKind::Copy:
    return Way != ir::Direction::BySpaces && Way != ir::Direction::OnHost;
  case ir::StmtKind::Alloc:
    return static_cast<ir::Space>(Subject.Number) == ir::Space::Device;
  case ir::StmtKind::Region:
    return Subject.Operands[0].Kind != ir::ValueKind::Integer || Subject.Operands[0].Number != 0;
  default:
    return false;
  }
}

bool hasFlop(const ir::Stmt &Subject) {
  bool Found = false;
  for (const ir::Value &Operand : Subject.Operands)
    ir::forEachValue(Operand, [&](const ir::Value &Part) {
      Found |= Part.Kind == ir::ValueKind::Operation && Part.Ty.isFloating() &&
               ir::isArithmetic(Part.Operator);
      return !Found;
    });
  return Found;
}

/// Sets the flags about flops, once those of the callees are set.
void findFlops(const Program &Linked, Definition &Function, const ir::Stmts &Body, bool InLoop) {
  for (const ir::Stmt &Statement : Body) {
    const Definition *Callee = Statement.Kind == ir::StmtKind::Call && InLoop
                                   ? Linked.function(Statement.Operands[0].Text, *Function.Owner)
                                   : nullptr;
    const bool Found = hasFlop(Statement) || (Callee && Callee->HasFlops);
    Function.HasFlops |= Found;
    Function.HasFlopsInLoops |= Found && InLoop;
    const bool Repeats =
        Statement.Kind == ir::StmtKind::Loop || Statement.Kind == ir::StmtKind::ParallelFor;
    for (const ir::Stmts *Inner : {&Statement.Body, &Statement.Other})
      if (!Function.HasFlopsInLoops)
        findFlops(Linked, Function, *Inner, InLoop || Repeats);
  }
}

Graph scanBodies(const Program &Linked, std::deque<Definition> &Functions) {
  llvm::DenseMap<const Definition *, size_t> Vertices;
  for (const auto &[Index, Definition] : llvm::enumerate(Functions))
    Vertices[&Definition] = Index;
  Graph Calls(Functions.size());
  for (Definition &Caller : Functions) {
    auto AddCall = [&](llvm::StringRef Key, bool ByAddress) {
      if (const Definition *Callee = Linked.function(Key, *Caller.Owner)) {
        boost::add_edge(Vertices[&Caller], Vertices[Callee], Calls);
        Functions[Vertices[Callee]].AddressTaken |= ByAddress;
      }
    };
    ir::forEachStmt(Caller.Code->Body, [&](const ir::Stmt &Statement) {
      ++Caller.InlinedSize;
      Caller.CallsIndirectly |= Statement.Kind == ir::StmtKind::Call &&
                                Statement.Operands[0].Kind != ir::ValueKind::Function;
      Caller.ReachesDevice |= involvesDevice(Statement);
      if (Statement.Mark) {
        Caller.ReachesRegions = true;
        if (const Definition *Owner = Linked.function(Statement.Mark->Function, *Caller.Owner))
          Functions[Vertices[Owner]].OwnsRegions = true;
      }
      if (Statement.Kind == ir::StmtKind::Call && Statement.has(ir::Stmt::Virtual))
        for (const llvm::StringRef Overrider : Linked.overriders(Statement.Operands[0].Text))
          if (Overrider != Statement.Operands[0].Text)
            AddCall(Overrider, false);
      for (const ir::Value &Operand : Statement.Operands)
        ir::forEachValue(Operand, [&](const ir::Value &Part) {
          if (Part.Kind == ir::ValueKind::Function)
            AddCall(Part.Text,
                    Statement.Kind != ir::StmtKind::Call || &Part != Statement.Operands.data());
          return true;
        });
    });
  }
  return Calls;
}

} // namespace

void analyseCalls(const Program &Linked, std::deque<Definition> &Functions) {
  const Graph Calls = scanBodies(Linked, Functions);
  std::vector<size_t> Component(Functions.size());
  std::vector<std::vector<size_t>> Members(boost::strong_components(Calls, Component.data()));
  for (const auto &[Vertex, Index] : llvm::enumerate(Component))
    Members[Index].push_back(Vertex);

  // Tarjan's algorithm numbers a callee's component before its caller's.
  for (const std::vector<size_t> &Cycle : Members) {
    Definition Shared;
    for (const size_t Vertex : Cycle) {
      Definition &Caller = Functions[Vertex];
      Shared.ReachesRegions |= Caller.ReachesRegions || Caller.OwnsRegions;
      Shared.ReachesDevice |= Caller.ReachesDevice;
      for (const size_t Target : llvm::make_range(boost::adjacent_vertices(Vertex, Calls))) {
        Definition &Callee = Functions[Target];
        Callee.Callers.push_back(&Caller);
        Caller.Callees.push_back(&Callee);
        if (Component[Target] == Component[Vertex]) {
          Shared.Recursive = true;
          continue;
        }
        Callee.HasCallers |= !Caller.Code->InLibrary;
        Shared.ReachesRegions |= Callee.ReachesRegions;
        Shared.ReachesDevice |= Callee.ReachesDevice;
        Caller.HasFlops |= Callee.HasFlops;
        Caller.HasFlopsInLoops |= Callee.HasFlopsInLoops;
        Caller.InlinedSize = llvm::SaturatingAdd(Caller.InlinedSize, Callee.InlinedSize);
      }
    }
    for (const size_t Vertex : Cycle) {
      findFlops(Linked, Functions[Vertex], Functions[Vertex].Code->Body, /*InLoop=*/false);
      Functions[Vertex].Recursive = Shared.Recursive;
      Functions[Vertex].ReachesRegions = Shared.ReachesRegions || Shared.ReachesDevice;
      Functions[Vertex].ReachesDevice = Shared.ReachesDevice;
    }
  }
}

} // namespace offload::program
