#include "analyzer/program/Fingerprints.h"

#include "analyzer/ir/Serialize.h"
#include "analyzer/program/Digest.h"
#include "analyzer/symbolic/Packing.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace offload::program {
namespace {

/// What any tree may depend on, wherever it comes from.
std::string sharedFacts(const Program &Linked) {
  llvm::StringSet<> ReachDevice;
  for (const Definition *Definition : Linked.reachingDevice())
    ReachDevice.insert(Definition->Code->Key);
  Packer Facts;
  Facts(Linked.hasMain(), std::ranges::any_of(Linked.units(), &ir::Unit::UnifiedMemory),
        std::ranges::any_of(Linked.reachingDevice(), &Definition::AddressTaken));
  llvm::StringSet<> Seen;
  for (const ir::Unit &Unit : Linked.units())
    for (const ir::ClassTable &Table : Unit.Classes)
      if (Seen.insert(Table.Key).second)
        for (const auto &[Method, Overrider] : Table.Entries)
          Facts(Table.Key, Method, Overrider, ReachDevice.contains(Overrider));
  return digest({Facts.Bytes});
}

std::string factsOf(const Variable &Global) {
  const bool SetOnce = Global.Writes == 1 && Global.Assignment;
  return pack(ir::bytesOf(*Global.Declared), std::min(Global.Writes, 2U), Global.WrittenBeforeMain,
              Global.Writes > Global.Assigned.size(), Global.AddressEscapes,
              SetOnce ? ir::bytesOf(*Global.Assignment) : "");
}

/// The functions, then the globals, each with an edge to all that it names.
class Fingerprinter {
public:
  Fingerprinter(const Program &Linked, const TreeRules &Rules) : Linked(Linked), Rules(Rules) {
    for (const Definition &Function : Linked.functions())
      add(&Function,
          pack(Function.Id, Function.Code->Name, Function.ReachesRegions, Function.ReachesDevice,
               Rules.Describe(Function)),
          pack(Function.Code->Digest, Function.Owner->UnifiedMemory));
    for (const Variable &Global : Linked.globals())
      add(&Global, factsOf(Global), "");

    for (const Definition &Function : Linked.functions()) {
      for (const Definition *Caller : Function.Callers)
        link(Caller, &Function);
      for (const Variable *Named : Function.Globals)
        link(&Function, Named);
    }
    for (const Variable &Global : Linked.globals())
      if (const Definition *Setter = Linked.initialiser(Global))
        link(&Global, Setter);
    digestCycles();
  }

  Fingerprints fingerprintAll() const {
    const std::string Shared = sharedFacts(Linked);
    const std::deque<Definition> &Functions = Linked.functions();
    Fingerprints All;
    for (const auto &[Index, Root] : llvm::enumerate(Functions)) {
      std::vector<llvm::StringRef> Parts{Shared, Nodes[Index].Face, Nodes[Index].Body};
      for (const size_t Next : namedBy(Index)) {
        Parts.emplace_back(Nodes[Next].Face);
        if (Next >= Functions.size() || Rules.MayInline(Root, Functions[Next]))
          Parts.emplace_back(Closures[Cycle[Next]]);
      }
      All[&Root] = digest(Parts);
    }
    return All;
  }

private:
  using Graph = boost::adjacency_list<boost::setS, boost::vecS, boost::directedS>;

  struct Node {
    std::string Face; ///< What shows without looking inside.
    std::string Body;
  };

  void add(const void *Owner, llvm::StringRef Face, std::string Body) {
    Vertices[Owner] = boost::add_vertex(Names);
    Nodes.push_back({digest(Face), std::move(Body)});
  }
  void link(const void *From, const void *To) {
    boost::add_edge(Vertices.at(From), Vertices.at(To), Names);
  }
  llvm::iterator_range<Graph::adjacency_iterator> namedBy(size_t Vertex) const {
    return llvm::make_range(boost::adjacent_vertices(Vertex, Names));
  }

  /// Tarjan's algorithm numbers a cycle after all those that it leads to.
  void digestCycles() {
    Cycle.resize(Nodes.size());
    std::vector<std::vector<size_t>> Members(boost::strong_components(Names, Cycle.data()));
    for (const auto &[Vertex, Index] : llvm::enumerate(Cycle))
      Members[Index].push_back(Vertex);
    Closures.resize(Members.size());
    for (const auto &[Index, Together] : llvm::enumerate(Members)) {
      std::vector<llvm::StringRef> Parts;
      for (const size_t Vertex : Together) {
        llvm::append_values(Parts, Nodes[Vertex].Face, Nodes[Vertex].Body);
        for (const size_t Next : namedBy(Vertex))
          llvm::append_values(Parts, Nodes[Next].Face, Closures[Cycle[Next]]);
      }
      Closures[Index] = digest(Parts);
    }
  }

  const Program &Linked;
  const TreeRules &Rules;
  Graph Names;
  llvm::DenseMap<const void *, size_t> Vertices;
  std::vector<Node> Nodes;
  std::vector<size_t> Cycle;         ///< By vertex. One that is in none is a cycle of its own.
  std::vector<std::string> Closures; ///< By cycle: a digest of it and of all that it leads to.
};

} // namespace

Fingerprints fingerprintFunctions(const Program &Linked, const TreeRules &Rules) {
  return Fingerprinter(Linked, Rules).fingerprintAll();
}

} // namespace offload::program
