#include "analyzer/advice/plan/Search.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boykov_kolmogorov_max_flow.hpp>

namespace offload::advice::plan {
namespace {

using Choice = Problem::Choice;
using Reader = Problem::Value::Reader;

/// Cuts tried once some placement fits. Enough to be exact for a dozen loops that compete.
constexpr unsigned MaxCuts = 500;

/// Each trial of refine() lays out the program, so trials times loops is held below this.
constexpr size_t RefiningWork = 200;

/// What the source still reaches after the greatest flow is on the device.
class Network {
public:
  explicit Network(const Problem &Given) : Graph(Given.Loops.size()), Source(add_vertex(Graph)) {
    for (const auto &[Index, Loop] : llvm::enumerate(Given.Loops)) {
      if (Index == Problem::Host)
        continue;
      charge(Source, Index, Loop.Gain);
      charge(Index, Problem::Host, Loop.Pinned ? HUGE_VAL : -Loop.Gain);
      for (const Choice Inner : Loop.Inside)
        charge(Index, Inner, HUGE_VAL);
    }
    for (const Problem::Value &Value : Given.Values) {
      addCopies(Value, &Reader::ToDevice);
      addCopies(Value, &Reader::ToHost);
    }
  }

  Assignment cut(size_t Choices) {
    std::vector<boost::default_color_type> Sides(num_vertices(Graph));
    boost::boykov_kolmogorov_max_flow(Graph, get(&Arc::Capacity, Graph), get(&Arc::Left, Graph),
                                      get(&Arc::Back, Graph), Sides.data(),
                                      get(boost::vertex_index, Graph), Source, Problem::Host);
    Assignment Chosen;
    for (size_t Index = 0; Index < Choices; ++Index)
      Chosen.push_back(Sides[Index] == boost::black_color);
    return Chosen;
  }

private:
  using Traits = boost::adjacency_list_traits<boost::vecS, boost::vecS, boost::directedS>;
  struct Arc {
    double Capacity = 0, Left = 0;
    Traits::edge_descriptor Back;
  };

  /// Costs \p Seconds if the first vertex is on the device and the second on the host.
  void charge(size_t OnDevice, size_t OnHost, double Seconds) {
    if (Seconds <= 0 || OnDevice == OnHost || OnDevice == Problem::Host)
      return;
    // The algorithm's first pass looks at only one edge from each vertex to the sink.
    if (const auto [Known, Exists] = edge(OnDevice, OnHost, Graph); Exists) {
      Graph[Known].Capacity += Seconds;
      return;
    }
    const auto Forth = add_edge(OnDevice, OnHost, Arc{Seconds}, Graph).first;
    Graph[Forth].Back = add_edge(OnHost, OnDevice, Arc{.Back = Forth}, Graph).first;
  }

  /// With the readers dearest first, vertex k is across from the writer if any of the first k is.
  /// It is charged what reader k costs more than the next, so the charges add up to the dearest.
  void addCopies(const Problem::Value &Written, double Reader::*Way) {
    auto Across = [&](size_t Far, size_t Near, double Seconds) {
      Way == &Reader::ToDevice ? charge(Far, Near, Seconds) : charge(Near, Far, Seconds);
    };
    std::vector<Reader> Readers = Written.Readers;
    llvm::stable_sort(Readers, [&](const Reader &A, const Reader &B) { return A.*Way > B.*Way; });
    size_t Any = 0;
    for (const auto &[Rank, Reader] : llvm::enumerate(Readers)) {
      const size_t Before = std::exchange(Any, Rank == 0 ? Reader.By : add_vertex(Graph));
      if (Rank > 0) {
        Across(Before, Any, HUGE_VAL);
        Across(Reader.By, Any, HUGE_VAL);
      }
      Across(Any, Written.Writer,
             Reader.*Way - (Rank + 1 < Readers.size() ? Readers[Rank + 1].*Way : 0));
    }
  }

  boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property, Arc> Graph;
  size_t Source;
};

/// Moved loops that overfill the device whatever else is chosen; none if \p Chosen fits.
std::set<Choice> findOverflow(const Problem &Given, const Assignment &Chosen) {
  if (Given.Capacity <= 0)
    return {};
  struct Stay {
    double Bytes;
    const Problem::Array::Use *Arrival = nullptr, *Departure = nullptr;
  };
  std::vector<Stay> Stays;
  for (const Problem::Array &Array : Given.Arrays) {
    Stay Held{Array.Bytes};
    for (const Problem::Array::Use &Use : Array.Uses) {
      if (Chosen[Use.By] && (!Held.Arrival || Use.First < Held.Arrival->First))
        Held.Arrival = &Use;
      if (Chosen[Use.By] && (!Held.Departure || Use.Last > Held.Departure->Last))
        Held.Departure = &Use;
    }
    if (Held.Arrival)
      Stays.push_back(Held);
  }
  for (const Stay &Latest : Stays) {
    const unsigned Now = Latest.Arrival->First;
    auto Present = llvm::make_filter_range(Stays, [&](const Stay &Stay) {
      return Stay.Arrival->First <= Now && Now <= Stay.Departure->Last;
    });
    double Bytes = 0;
    for (const Stay &Stay : Present)
      Bytes += Stay.Bytes;
    if (Bytes <= Given.Capacity)
      continue;
    std::set<Choice> Culprits;
    for (const Stay &Stay : Present)
      Culprits.insert({Stay.Arrival->By, Stay.Departure->By});
    return Culprits;
  }
  return {};
}

class BranchAndBound {
public:
  explicit BranchAndBound(Problem Given) : Narrowed(std::move(Given)) {}

  Assignment run() && {
    explore();
    return std::move(*Best);
  }

private:
  void explore() {
    if (!Tried.insert(Left).second || (Best && ++Cuts > MaxCuts))
      return;
    Assignment Chosen = Network(Narrowed).cut(Narrowed.Loops.size());
    if (Best && costOf(Narrowed, Chosen) >= costOf(Narrowed, *Best))
      return;
    auto Culprits = llvm::to_vector(findOverflow(Narrowed, Chosen));
    if (Culprits.empty())
      Best = std::move(Chosen);
    llvm::stable_sort(Culprits, [&](Choice A, Choice B) {
      return Narrowed.Loops[A].Gain < Narrowed.Loops[B].Gain;
    });
    for (const Choice Culprit : Culprits) {
      Narrowed.Loops[Culprit].Pinned = true;
      Left.insert(Culprit);
      explore();
      Left.erase(Culprit);
      Narrowed.Loops[Culprit].Pinned = false;
    }
  }

  Problem Narrowed;
  std::set<Choice> Left; ///< The loops that this branch leaves behind.
  std::set<std::set<Choice>> Tried;
  std::optional<Assignment> Best;
  unsigned Cuts = 0;
};

void moveWithInner(const Problem &Given, Choice Outer, Assignment &Chosen) {
  Chosen[Outer] = true;
  for (const Choice Inner : Given.Loops[Outer].Inside)
    if (!Chosen[Inner])
      moveWithInner(Given, Inner, Chosen);
}

} // namespace

double costOf(const Problem &Given, const Assignment &Chosen) {
  double Seconds = 0;
  for (const auto &[Loop, Moved] : llvm::zip_equal(Given.Loops, Chosen))
    Seconds -= Moved ? Loop.Gain : 0;
  for (const Problem::Value &Written : Given.Values) {
    double Dearest = 0;
    for (const Reader &Reader : Written.Readers)
      if (Chosen[Reader.By] != Chosen[Written.Writer])
        Dearest = std::max(Dearest, Chosen[Reader.By] ? Reader.ToDevice : Reader.ToHost);
    Seconds += Dearest;
  }
  return Seconds;
}

bool isAllowed(const Problem &Given, const Assignment &Chosen) {
  for (const auto &[Loop, Moved] : llvm::zip_equal(Given.Loops, Chosen))
    if (Moved &&
        (Loop.Pinned || !llvm::all_of(Loop.Inside, [&](Choice Inner) { return Chosen[Inner]; })))
      return false;
  return findOverflow(Given, Chosen).empty();
}

Assignment search(const Problem &Given) { return BranchAndBound(Given).run(); }

Assignment refine(const Problem &Given, const Assignment &Start, double Margin,
                  llvm::function_ref<double(const Assignment &)> RealCost) {
  size_t Trials = RefiningWork / Given.Loops.size();
  std::set<std::pair<double, Assignment>> Waiting;
  std::set<Assignment> Met{Start};
  std::pair Best(Trials > 0 ? RealCost(Start) : 0, Start);
  for (Assignment Last = Start; Trials > 0; --Trials) {
    for (Choice Choice = 1; Choice < Last.size(); ++Choice) {
      Assignment Next = Last;
      if (Last[Choice])
        Next[Choice] = false;
      else
        moveWithInner(Given, Choice, Next);
      if (Met.insert(Next).second && isAllowed(Given, Next))
        Waiting.emplace(costOf(Given, Next), Next);
    }
    if (Waiting.empty() || Waiting.begin()->first > Best.first - Margin)
      break;
    Last = Waiting.extract(Waiting.begin()).value().second;
    if (const double Cost = RealCost(Last); Cost < Best.first)
      Best = {Cost, Last};
  }
  return Best.second;
}

} // namespace offload::advice::plan
