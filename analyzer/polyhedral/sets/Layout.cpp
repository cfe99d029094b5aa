#include "analyzer/polyhedral/sets/Layout.h"
#include "analyzer/polyhedral/integer/SetAlgebra.h"
#include "analyzer/polyhedral/nest/Cases.h"
#include "analyzer/polyhedral/sets/Rows.h"

namespace offload::polyhedral {
namespace {

/// Splitting a subscript into coordinates costs about this many rows.
constexpr size_t CostOfSubscript = 100;

using Values = llvm::SmallVector<Expr, 3>;

/// A case of a site, under the shapes that are being tried.
struct Placed {
  size_t SiteIndex;
  const Case &Alternative;
  llvm::ArrayRef<Values> Coordinates; ///< For each axis.
  Set Points;
  bool Lost = false; ///< It does not fit them, and so may be anywhere.
};

struct Projection {
  llvm::SmallVector<Values, 1> Coordinates;
  std::optional<Set> Points; ///< Nothing if the last of the coordinates are not affine.
};

struct Misfit {
  size_t Axis;
  size_t Level; ///< Of the coordinate that leaves its row; 0 if one is not affine.
};

class Planner {
public:
  Planner(Workspace &Shared, Solver &Solve, llvm::ArrayRef<SiteRef> Sites)
      : Shared(Shared), Solve(Solve), Names(Shared.Names), Sites(Sites) {}
  Layout plan(Strategy How, bool WithOuterData, bool KeepsRows);

private:
  void addCases(size_t Index, const DomainRules &Rules);
  std::optional<Delinearisation> nextShape(size_t Axis, unsigned &Next) const;
  void chooseShapes();
  std::optional<Misfit> place(bool Lenient);
  Projection projectAfresh(const Placed &Part) const;
  std::optional<Misfit> project(Placed &Part);
  bool isInOneRow(const Placed &Part, size_t Axis, size_t Level) const;
  bool keepInRows(size_t Axis, size_t Level, bool Lenient);
  void collect();
  Remark notLinear(size_t Index) const;

  Workspace &Shared;
  Solver &Solve;
  Variables &Names;
  llvm::ArrayRef<SiteRef> Sites;
  std::vector<Expr> Hints;
  std::vector<const Domain *> Domains;
  std::vector<Placed> Parts;
  Layout Made;
};

Remark Planner::notLinear(size_t Index) const {
  const Site &At = *Sites[Index].At;
  return {At.Where, "a subscript of '" + (At.Target ? At.Target->Name : "") +
                        "', or a bound or condition around it, is not linear in the loop counters"};
}

void Planner::addCases(size_t Index, const DomainRules &Rules) {
  const Site &At = *Sites[Index].At;
  const Cases &Split = casesOf(Shared, Solve, At.Points, Sites[Index].Free, Rules);
  Domains.push_back(&Split.Points);
  SitePoints &Own = Made.Sites.emplace_back(
      SitePoints{.Precision = Split.Points.Precision, .Guessed = Split.Points.Guessed});
  if (Split.HasData)
    Own.Precision.weaken(Bound::Upper, {At.Where, "which elements of '" + At.Target->Name +
                                                      "' are touched depends on data"});
  if (Split.Lossy) {
    Own.Precision.weaken(Bound::Upper, notLinear(Index));
    Made.Lossy = true;
  }
  for (const Case &Case : Split.All)
    Parts.push_back({Index, Case});
}

std::optional<Delinearisation> Planner::nextShape(size_t Axis, unsigned &Next) const {
  const bool IsOffset = Axis + 1 == Made.Axes.size();
  llvm::SmallVector<Subscript, 8> Subscripts;
  for (const Placed &Part : Parts)
    if (const Site &At = *Sites[Part.SiteIndex].At;
        Part.Alternative.Values.size() == Made.Axes.size())
      Subscripts.push_back({Part.Alternative.Values[Axis], IsOffset ? At.Width : 0, At.varying()});
  Solve.spend(CostOfSubscript * Subscripts.size());
  return guessShape(Subscripts, IsOffset ? llvm::ArrayRef(Hints) : llvm::ArrayRef<Expr>(), Next);
}

Projection Planner::projectAfresh(const Placed &Part) const {
  const Domain &Points = *Domains[Part.SiteIndex];
  BasicSet Graph = Part.Alternative.Where;
  VariableList Hidden = Points.variables(Names);
  Projection Done;
  for (const auto &[Index, Axis] : llvm::enumerate(Made.Axes)) {
    Solve.spend(CostOfSubscript);
    Done.Coordinates.push_back(Axis.Form.coordinatesOf(Part.Alternative.Values[Index]));
    const int64_t Width = Index + 1 == Made.Axes.size() ? Sites[Part.SiteIndex].At->Width : 0;
    for (const auto &[Value, Name] : llvm::zip(Done.Coordinates.back(), Axis.Coordinates)) {
      const auto Form = Names.toAffine(Value, Points.Varying);
      if (!Form)
        return Done;
      const bool IsWide = Name == Axis.Coordinates.back() && Width > 0;
      Graph.add(Affine::of(Name) - *Form);
      Graph.add(*Form + (IsWide ? Width / Axis.Form.Granule - 1 : 0) - Affine::of(Name));
    }
  }
  Done.Points = Solve.project(std::move(Graph), std::move(Hidden));
  return Done;
}

std::optional<Misfit> Planner::project(Placed &Part) {
  uint64_t Key =
      mixHash(reinterpret_cast<uintptr_t>(&Part.Alternative), Sites[Part.SiteIndex].At->Width);
  for (const Layout::Axis &Axis : Made.Axes)
    Key = mixHash(Key, Axis.Form.hash());
  const Projection &Found = Shared.remember(Solve, Key, [&] { return projectAfresh(Part); });
  Part.Coordinates = Found.Coordinates;
  if (!Found.Points)
    return Misfit{Found.Coordinates.size() - 1, 0};
  Part.Points = *Found.Points;
  return std::nullopt;
}

/// An edge or a face of a grid, as in a[0][i] or a[1][j][i], has a fixed row but is not flat.
bool Planner::isInOneRow(const Placed &Part, size_t Axis, size_t Level) const {
  const auto &Coordinates = Part.Coordinates[Axis];
  const Delinearisation &Form = Made.Axes[Axis].Form;
  const int64_t RowBytes =
      Form.Strides[Level - 1].smallConstant().value_or(INT32_MAX) * Form.Granule;
  return llvm::count_if(Coordinates, std::mem_fn(&Expr::loops)) > 1 ||
         (!(Coordinates[Level].loops() & OwnLoop) &&
          Sites[Part.SiteIndex].At->Target->FlatStride >= RowBytes);
}

bool Planner::keepInRows(size_t Axis, size_t Level, bool Lenient) {
  const auto &[Form, Coordinates] = Made.Axes[Axis];
  const bool Declared = llvm::is_contained(Form.Declared, Form.Strides[Level - 1]);
  const size_t Assumed = Made.Conditions.size();
  RowKeeper Keeper(Shared, Solve, Made.Conditions,
                   {Coordinates[Level], Coordinates[Level - 1], Form.extent(Level),
                    Form.isDense(Level), Declared});
  // Only a subscript that walks rows says how long they are. A flat one may run over many.
  for (const bool WalksRows : {true, false})
    for (Placed &Part : Parts) {
      if (Part.Lost)
        continue;
      const Domain &Points = *Domains[Part.SiteIndex];
      const Expr &Row = Part.Coordinates[Axis][Level - 1], &Column = Part.Coordinates[Axis][Level];
      if (WalksRows !=
          (Row.loops() || !Column.loops() || (Declared && isInOneRow(Part, Axis, Level))))
        continue;
      const bool MaySpread =
          !Points.Guessed && !(Form.extent(Level).constant() && (Row.loops() & Points.Varying));
      Set Kept;
      for (const BasicSet &Point : Part.Points) {
        auto Pieces = Keeper.keepNear(Point, WalksRows);
        if (!Pieces && MaySpread)
          Pieces = Keeper.spread(Point, Points.Varying);
        if (!Pieces && !Lenient && !Points.Guessed)
          return false;
        Part.Lost |= !Pieces;
        llvm::append_range(Kept, Pieces.value_or(Set()));
      }
      Part.Points = std::move(Kept);
    }
  for (const Expr &Condition : llvm::drop_begin(Made.Conditions, Assumed))
    if (Declared)
      Made.TypedRows.push_back(Condition);
    else
      Made.GuessesRows |= Shared.Sizes.apply(Condition) != 1;
  return true;
}

/// With \p Lenient it gives up on the cases that do not fit, and not on the shapes.
std::optional<Misfit> Planner::place(bool Lenient) {
  uint64_t Count = 0;
  for (auto &[Form, Coordinates] : Made.Axes) {
    Coordinates.clear();
    while (Coordinates.size() < Form.Strides.size())
      Coordinates.push_back(Names.variableFor(ownCounter(mixHash('x', Count++))));
  }
  for (Placed &Part : Parts) {
    Part.Lost = Part.Alternative.Values.size() != Made.Axes.size();
    if (const auto Failed = Part.Lost ? std::nullopt : project(Part)) {
      if (!Lenient && !Domains[Part.SiteIndex]->Guessed)
        return Failed;
      Part.Lost = true;
    }
  }
  for (size_t Axis = 0; Made.KeepsRows && Axis < Made.Axes.size(); ++Axis)
    for (size_t Level = Made.Axes[Axis].Coordinates.size(); --Level > 0;)
      if (!keepInRows(Axis, Level, Lenient))
        return Misfit{Axis, Level};
  return std::nullopt;
}

/// A constant stride that does not fit is dropped, as the subscript is affine without it. Any other
/// gives way to the next guess, and when those run out, the first serves for what it can.
void Planner::chooseShapes() {
  llvm::SmallVector<unsigned, 2> Next(Made.Axes.size());
  for (size_t Axis = 0; Axis < Made.Axes.size(); ++Axis)
    Made.Axes[Axis].Form = *nextShape(Axis, Next[Axis]);
  const BasicSet Given = Solve.Given;
  while (const auto Failed = place(false)) {
    Solve.Given = Given;
    Made.Conditions.clear();
    Made.TypedRows.clear();
    Made.GuessesRows = false;
    Delinearisation &Form = Made.Axes[Failed->Axis].Form;
    if (Failed->Level > 0 && Form.Strides[Failed->Level - 1].constant()) {
      Form.Strides.erase(Form.Strides.begin() + Failed->Level - 1);
    } else if (auto Other = nextShape(Failed->Axis, Next[Failed->Axis])) {
      Form = std::move(*Other);
    } else {
      unsigned First = 0;
      Form = *nextShape(Failed->Axis, First);
      place(true);
      return;
    }
  }
}

void Planner::collect() {
  for (Placed &Part : Parts) {
    SitePoints &Into = Made.Sites[Part.SiteIndex];
    if (Part.Lost) {
      const VariableList Hidden = Domains[Part.SiteIndex]->variables(Names);
      Part.Points = intersect(Solve, {Solve.shadow(Part.Alternative.Where, Hidden)},
                              {Made.everywhere(Names)});
      // Lost for want of subscripts, it is meant to be everywhere.
      if (!Into.Guessed && !Part.Alternative.Values.empty()) {
        Into.Precision.weaken(Bound::Upper, notLinear(Part.SiteIndex));
        Into.Guessed = Made.Lossy = true;
      }
    }
    Into.Points = unite(Solve, std::move(Into.Points), std::move(Part.Points));
  }
}

Layout Planner::plan(Strategy How, bool WithOuterData, bool KeepsRows) {
  Made.KeepsRows = KeepsRows;
  size_t Axes = 1;
  for (const auto &[Index, SiteRef] : llvm::enumerate(Sites)) {
    const LoopMask Varying = SiteRef.At->varying();
    addCases(Index, {How, Varying, WithOuterData ? Varying : EveryLoop});
    Axes = std::max(Axes, SiteRef.At->Points.Values.size());
  }
  if (const ir::Object *Target = Sites.front().At->Target)
    for (const Expr &Stride : Target->Strides)
      Hints.push_back(How.BindSizes ? Shared.Sizes.apply(Stride) : Stride);
  Made.Axes.resize(Axes);
  chooseShapes();
  collect();
  return std::move(Made);
}

} // namespace

VariableList Layout::coordinates() const {
  VariableList All;
  for (const Axis &Axis : Axes)
    All.append(Axis.Coordinates);
  return All;
}

BasicSet Layout::everywhere(Variables &Names) const {
  BasicSet All;
  for (const auto &[Form, Coordinates] : Axes)
    for (size_t Level = 1; Level < Coordinates.size(); ++Level) {
      All.add(Affine::of(Coordinates[Level]));
      All.add(Names.toAffine(max(Form.extent(Level), 1)) - 1 - Affine::of(Coordinates[Level]));
    }
  return All;
}

Layout layOut(Workspace &Shared, Solver &Solve, llvm::ArrayRef<SiteRef> Sites, Strategy How,
              bool WithOuterData, bool KeepsRows) {
  return Planner(Shared, Solve, Sites).plan(How, WithOuterData, KeepsRows);
}

} // namespace offload::polyhedral
