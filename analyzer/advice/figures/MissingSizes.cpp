#include "analyzer/advice/figures/MissingSizes.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Bindings.h"
#include "analyzer/symbolic/Print.h"

#include <set>

namespace offload::advice {
namespace {

/// What a loop without a number counts as. It only serves to rank.
constexpr double TripsOfOpenLoop = 100;
constexpr size_t MostListed = 12;

class Finder {
public:
  explicit Finder(const Bindings &Sizes) : Sizes(Sizes) {}

  /// The operations of \p Nodes, over their \p Executions.
  double weigh(const ir::Block &Nodes, double Executions) {
    double Total = 0;
    for (const ir::Node &Node : Nodes) {
      if (const auto *Repeated = Node.as<ir::Loop>())
        Total += weighLoop(Node.Where, *Repeated, Executions);
      else if (Node.as<ir::Work>() || Node.as<ir::Access>())
        Total += Executions;
      else
        for (const ir::Block *Child : ir::children(Node))
          Total += weigh(*Child, Executions);
    }
    return Total;
  }

  std::vector<result::MissingSize> found() {
    return {llvm::make_second_range(ByName).begin(), llvm::make_second_range(ByName).end()};
  }

private:
  double weighLoop(const Location &Where, const ir::Loop &Repeated, double Executions) {
    const Expr Trips = Sizes.apply(Repeated.End - Repeated.Begin);
    const std::optional<Integer> Known = Trips.constant();
    const double Work = weigh(
        Repeated.Body, Executions * (Known ? std::max(toDouble(*Known), 0.0) : TripsOfOpenLoop));
    for (const Expr &Size : sizesIn(Trips)) {
      const std::string Name = toString(Size);
      // A value that no variable holds has no name that --param would take.
      if (Work == 0 || Name == NamelessValue ||
          (Size.is(ExprKind::Symbol) && llvm::is_contained(Name, ' ')))
        continue;
      const Location &Read = Size.symbol()->Where;
      result::MissingSize &Missing =
          ByName.try_emplace(Name, result::MissingSize{Name, Read ? Read : Where}).first->second;
      Missing.Work += Work;
      if (Seen.emplace(Name, Where.File, Where.Begin).second)
        ++Missing.Loops;
      if (double &Most = Heaviest[Name]; Work > Most) {
        Most = Work;
        Missing.Unlocks = Where;
      }
    }
    return Work;
  }

  const Bindings &Sizes;
  std::map<std::string, result::MissingSize> ByName;
  std::map<std::string, double> Heaviest;
  std::set<std::tuple<std::string, llvm::StringRef, unsigned>> Seen;
};

} // namespace

std::vector<result::MissingSize> missingSizesOf(const ir::EffectTree &Root) {
  Finder Search(Root.Sizes);
  Search.weigh(Root.Body, 1);
  return Search.found();
}

void rankMissingSizes(std::vector<result::MissingSize> &All) {
  std::ranges::stable_sort(All, std::greater(), &result::MissingSize::Work);
  std::vector<result::MissingSize> Ranked;
  for (result::MissingSize &Missing : All) {
    const auto Same = std::ranges::find(Ranked, Missing.Name, &result::MissingSize::Name);
    if (Same != Ranked.end())
      Same->Loops += Missing.Loops;
    else if (Ranked.size() < MostListed)
      Ranked.push_back(std::move(Missing));
  }
  All = std::move(Ranked);
}

} // namespace offload::advice
