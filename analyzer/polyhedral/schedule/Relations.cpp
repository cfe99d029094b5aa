#include "analyzer/polyhedral/schedule/Relations.h"
#include "analyzer/polyhedral/sets/Layout.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace offload::polyhedral {
namespace {

using NodePath = Scop::NodePath;

std::string tupleOf(llvm::StringRef Stem, size_t Count) {
  std::vector<std::string> Names;
  for (size_t Index = 0; Index < Count; ++Index)
    Names.push_back(Stem.str() + std::to_string(Index));
  return llvm::join(Names, ", ");
}

/// Writes sets in isl's notation. Counter k of \p Loops is ck, and coordinate k is xk.
class SetWriter {
public:
  SetWriter(Variables &Names, const NodePath &Loops, llvm::ArrayRef<Variable> Coordinates = {})
      : Names(Names) {
    for (const auto &[Index, Loop] : llvm::enumerate(Loops))
      Known[Names.variableFor(Loop->as<ir::Loop>()->Counter)] = "c" + std::to_string(Index);
    for (const auto &[Index, Name] : llvm::enumerate(Coordinates))
      Known[Name] = "x" + std::to_string(Index);
  }

  std::string write(const std::string &Tuples, const Set &Points) {
    std::string Pieces = "false";
    for (const BasicSet &Piece : Points) {
      Pieces += " or (true";
      for (const Affine &Constraint : Piece.constraints())
        Pieces += " and " + write(Constraint) + " >= 0";
      Pieces += ")";
    }
    return "[" + llvm::join(Parameters, ", ") + "] -> { " + Tuples + " : " + Pieces + " }";
  }

private:
  std::string write(const Affine &Form) {
    std::string Text = "(" + std::to_string(Form.constant());
    for (const auto &[Name, By] : Form.entries())
      Text += (By < 0 ? " - " : " + ") + std::to_string(std::abs(By)) + "*" + write(Name);
    return Text + ")";
  }

  std::string write(Variable Name) {
    if (const auto Found = Known.find(Name); Found != Known.end())
      return Found->second;
    if (const Variables::Quotient *Floor = Names.quotient(Name))
      return "floor(" + write(Floor->Dividend) + "/" + std::to_string(Floor->Divisor) + ")";
    if (Names.value(Name).loops())
      throw TooComplex();
    return *Parameters.insert("p" + std::to_string(Name)).first;
  }

  Variables &Names;
  std::map<Variable, std::string> Known;
  std::set<std::string> Parameters;
};

class RelationBuilder {
public:
  RelationBuilder(isl::ctx Isl, Workspace &Shared, const Scop &Nest)
      : Isl(Isl), Shared(Shared), Nest(Nest) {
    for (const Scop::Part &Part : Nest.Parts)
      Deepest = std::max(Deepest, Part.Loops.size());
  }

  Relations build() && {
    for (unsigned Statement = 0; Statement < Nest.Depths.size(); ++Statement) {
      const size_t First = &firstPartOf(Nest, Statement) - Nest.Parts.data();
      const std::string Tuple = statementTuple(Statement);
      Made.Domains.push_back(domainOf(Tuple, First, Nest.Depths[Statement]));
      Made.Places.push_back(placeOf(Tuple, First, Nest.Depths[Statement]));
    }
    llvm::MapVector<const ir::Object *, std::vector<Use>> ByArray;
    for (const auto &[Index, Part] : llvm::enumerate(Nest.Parts)) {
      const std::string Tuple = partTuple(Index);
      Instances.push_back(domainOf(Tuple, Index, Part.Loops.size()));
      Order =
          Order.unite(placeOf(Tuple, Index, Part.Loops.size()).intersect_domain(Instances.back()));
      Owners.emplace_back(Isl, "{ " + Tuple + " -> " + statementTuple(Part.Statement) + " }");
      for (const NodePath &Path : Part.Accesses)
        ByArray[Path.back()->as<ir::Access>()->At.Target].push_back({Index, &Path});
    }
    for (const auto &[Array, Uses] : ByArray)
      if (llvm::any_of(Uses, [](const Use &One) { return One.access().Write; }))
        addArray(*Array, Uses);
    findDependences();
    return std::move(Made);
  }

private:
  struct Use {
    size_t Part;
    const NodePath *Path;

    const ir::Access &access() const { return *Path->back()->as<ir::Access>(); }
  };

  std::string statementTuple(unsigned Statement) const {
    return llvm::formatv("S{0}[{1}]", Statement, tupleOf("c", Nest.Depths[Statement]));
  }
  std::string partTuple(size_t Part) const {
    return llvm::formatv("P{0}[{1}]", Part, tupleOf("c", Nest.Parts[Part].Loops.size()));
  }

  isl::set domainOf(const std::string &Tuple, size_t Part, size_t Depth) {
    const NodePath &Loops = Nest.Parts[Part].Loops;
    Set Points{BasicSet()};
    bool IsExact = false;
    Shared.attempt({}, [&](Solver &Solve) {
      Lowering Lower(Solve, EveryLoop);
      for (const ir::Node *Node : llvm::ArrayRef(Loops).take_front(Depth)) {
        const ir::Loop &Loop = *Node->as<ir::Loop>();
        Points = Lower.narrow(std::move(Points), both(lessEqual(Loop.Begin, Loop.Counter),
                                                      less(Loop.Counter, Loop.End)));
      }
      IsExact = !Lower.Widened;
    });
    if (!IsExact)
      throw TooComplex();
    return isl::set(Isl, SetWriter(Shared.Names, Loops).write(Tuple, Points)).coalesce();
  }

  /// A loop's position among its neighbours is the number of the first part in it.
  isl::map placeOf(const std::string &Tuple, size_t Part, size_t Depth) const {
    std::vector<std::string> Place;
    const NodePath &Loops = Nest.Parts[Part].Loops;
    for (size_t Level = 0; Level < Depth; ++Level) {
      const auto First = llvm::find_if(Nest.Parts, [&](const Scop::Part &Other) {
        return llvm::is_contained(Other.Loops, Loops[Level]);
      });
      llvm::append_values(Place, std::to_string(First - Nest.Parts.begin()),
                          (Loops[Level]->as<ir::Loop>()->Descending ? "-c" : "c") +
                              std::to_string(Level));
    }
    Place.push_back(std::to_string(Part));
    Place.resize(2 * Deepest + 1, "0");
    return isl::map(Isl, "{ " + Tuple + " -> [" + llvm::join(Place, ", ") + "] }");
  }

  void addArray(const ir::Object &Array, llvm::ArrayRef<Use> Uses) {
    std::deque<Site> Sites;
    std::vector<SiteRef> References;
    for (const Use &One : Uses) {
      Quantity MayNotRun;
      Sites.push_back(Site::of(
          One.access().At, One.access().Bytes,
          nestOf(Shared, llvm::ArrayRef(*One.Path).drop_back(), One.Path->back(), MayNotRun),
          &frameOf(Shared, {}), One.Path->back()->Where));
      References.push_back(
          {&Sites.back(), static_cast<unsigned>(Nest.Parts[One.Part].Loops.size())});
    }
    Layout Plan;
    if (!Shared.attempt({}, [&](Solver &Solve) {
          Plan = layOut(Shared, Solve, References, {}, /*WithOuterData=*/false);
        }))
      throw TooComplex();
    addConditions(Plan.Conditions);
    const VariableList Coordinates = Plan.coordinates();
    const unsigned Copies = Nest.Expanded.contains(&Array) ? Nest.Expanded.at(&Array) : 0;
    const std::string Element = llvm::formatv("A{0}[{1}{2}{3}]", Array.Id, tupleOf("c", Copies),
                                              Copies ? ", " : "", tupleOf("x", Coordinates.size()));
    for (const auto &[One, Laid] : llvm::zip_equal(Uses, Plan.Sites)) {
      addConditions(Laid.Precision.Conditions);
      const isl::map Touched =
          isl::map(Isl, SetWriter(Shared.Names, Nest.Parts[One.Part].Loops, Coordinates)
                            .write(partTuple(One.Part) + " -> " + Element, Laid.Points))
              .intersect_domain(Instances[One.Part]);
      isl::union_map &Into = One.access().Write ? Writes : Reads;
      Into = Into.unite(Touched);
      Made.Accesses.push_back({One.Path->back(), Nest.Parts[One.Part].Statement,
                               Touched.apply_domain(Owners[One.Part])});
    }
  }

  void addConditions(llvm::ArrayRef<Expr> Conditions) {
    for (const Expr &Condition : Conditions)
      if (!llvm::is_contained(Made.Conditions, Condition))
        Made.Conditions.push_back(Condition);
  }

  /// Every pair of instances that touch one element counts, and not only the nearest: a write that
  /// only may happen hides nothing.
  void findDependences() {
    const isl::union_map All = Reads.unite(Writes).coalesce();
    const isl::union_map Meet = Writes.coalesce().apply_range(All.reverse());
    isl::union_map Owner = isl::union_map::empty(Isl);
    for (const isl::map &One : Owners)
      Owner = Owner.unite(One);
    const isl::union_map Between = isl::manage(isl_union_map_lex_lt_at_multi_union_pw_aff(
                                                   Meet.unite(Meet.reverse()).release(),
                                                   Order.as_multi_union_pw_aff().release()))
                                       .apply_domain(Owner)
                                       .apply_range(Owner);
    Made.Dependences = Between.subtract(Between.domain().identity()).coalesce();
  }

  isl::ctx Isl;
  Workspace &Shared;
  const Scop &Nest;
  size_t Deepest = 0;
  std::vector<isl::set> Instances; ///< Of each part.
  std::vector<isl::map> Owners;    ///< From each part to its statement.
  isl::union_map Order = isl::union_map::empty(Isl), Reads = Order, Writes = Order;
  Relations Made;
};

} // namespace

const Scop::Part &firstPartOf(const Scop &Nest, unsigned Statement) {
  return *std::ranges::find(Nest.Parts, Statement, &Scop::Part::Statement);
}

Relations relationsOf(isl::ctx Isl, Workspace &Shared, const Scop &Nest) {
  return RelationBuilder(Isl, Shared, Nest).build();
}

} // namespace offload::polyhedral
