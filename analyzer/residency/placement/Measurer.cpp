#include "analyzer/residency/placement/Measurer.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/residency/placement/Rows.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

#include <numeric>

namespace offload::residency::placement {

using polyhedral::ByteSet;
using polyhedral::GuardedSection;

namespace {

/// Nobody would write, or could check, a longer bound.
constexpr size_t MaxLength = 400;

bool dividesSizes(const Expr &Value) {
  bool Found = false;
  forEachAtom(Value, [&](const Expr &Atom) { return !(Found |= Atom.is(ExprKind::FloorDiv)); });
  return Found;
}

bool readsElement(const Expr &Value) { return Value.mentions(Symbol::Role::Array); }

Expr testsOf(const Expr &Occupied, bool OfElements) {
  return allOf(llvm::filter_to_vector(
      conjuncts(Occupied), [&](const Expr &Test) { return readsElement(Test) == OfElements; }));
}

/// A bound such as start[n - 1] must not be read where the statements would not have read it.
Expr whereRead(const Expr &Occupied, const Expr &Bound) {
  return readsElement(Bound) ? select(testsOf(Occupied, /*OfElements=*/false), Bound, 0) : Bound;
}

/// Takes \p Unit out of each choice among its multiples: min(8*s, 0) is 8*min(s, 0).
Expr factorChoices(const Expr &Value, int64_t Unit) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.is(ExprKind::Min) && !Atom.is(ExprKind::Max) && !Atom.is(ExprKind::Select))
      return Atom;
    llvm::SmallVector<Expr, 2> Units;
    for (const Expr &Choice : Atom.operands().drop_front(Atom.is(ExprKind::Select))) {
      const Expr Bytes = factorChoices(Choice, Unit);
      if (mod(Bytes, Unit) != 0)
        return Atom;
      Units.push_back(floorDiv(Bytes, Unit));
    }
    if (Atom.is(ExprKind::Select))
      return Unit * select(Atom.operand(0), Units[0], Units[1]);
    return Unit * std::accumulate(Units.begin() + 1, Units.end(), Units.front(),
                                  Atom.is(ExprKind::Min) ? min : max);
  })(Value);
}

/// Takes the atoms that C would have to write for \p Words, \p Copies times over, from \p Budget.
/// Each operand of a minimum or maximum is written twice, and so is all that follows it.
void spend(const Expr &Words, double Copies, double &Budget) {
  forEachAtom(Words, [&](const Expr &Atom) {
    Budget -= Copies;
    double Inner = Copies;
    for (const Expr &Operand : Atom.operands()) {
      Inner *= Atom.is(ExprKind::Min) || Atom.is(ExprKind::Max) ? 2 : 1;
      if (Budget >= 0)
        spend(Operand, Inner, Budget);
    }
    return false;
  });
}

/// The text of a long one could take years to write out.
bool isShort(const Expr &Words) {
  double Budget = MaxLength * MaxLength;
  spend(Words, 1, Budget);
  return Budget >= 0 && spell(Words).size() <= MaxLength;
}

class Measurer {
public:
  Measurer(ir::Trace &Alone, Speller &Names, const KnownSizes &Sizes)
      : Alone(Alone), Names(Names), Sizes(Sizes), Open(Alone.tree(), Unbound),
        Bound(Open, Sizes.Fixed) {}

  Accesses measure() {
    const ir::Block &Body = Alone.tree().Body;
    llvm::DenseSet<const ir::Object *> Arrays, Born;
    ir::walk(Body, [&](ir::Path At) {
      if (const auto *Element = At.back()->as<ir::Access>(); Element && !Element->Scalar)
        Arrays.insert(Element->At.Target);
      if (const auto *Hidden = At.back()->as<ir::Opaque>())
        Arrays.insert_range(llvm::concat<const ir::Object *const>(Hidden->Reads, Hidden->Writes));
      if (const auto *Made = At.back()->as<ir::Alloc>())
        Born.insert(Made->Target);
      return true;
    });
    Accesses Made;
    for (const polyhedral::ObjectAccesses &Sets : polyhedral::accessesOf(Open, {}, Body)) {
      const auto *Visible = llvm::find_if(Names.arrays(), [&](const Speller::Visible &Array) {
        return Array.Value.is(ExprKind::Address) && Array.Value.symbol()->Code == Sets.Target->Id &&
               (Array.Value.operands().empty() || !Array.Name->Path->Row.empty());
      });
      if (Visible != Names.arrays().end())
        Made.Arrays.push_back(describe(*Visible->Name, Sets));
      else if (const ir::Named *Table = tableOf(*Sets.Target))
        addRows(*Table, Sets, Made);
      else if (Arrays.contains(Sets.Target) && !Born.contains(Sets.Target))
        Made.AllAreNamed = false;
    }
    return Made;
  }

private:
  const ir::Named *tableOf(const ir::Object &Rows) const {
    const ir::Object *Table = &Rows;
    unsigned Levels = 0;
    for (; Table->Table; Table = Table->Table)
      ++Levels;
    for (const auto &[Name, Value] : Names.arrays())
      if (Levels > 0 && Levels <= Name->RowLevels && Value.is(ExprKind::Address) &&
          Value.symbol()->Code == Table->Id)
        return Name;
    return nullptr;
  }

  /// Rows are only mapped whole, so they need no hull.
  static void addRows(const ir::Named &Table, const polyhedral::ObjectAccesses &Sets,
                      Accesses &Into) {
    if (!Into.find(rowsOf(Table)))
      Into.Arrays.push_back({rowsOf(Table)});
    for (NamedAccess &Access : Into.Arrays)
      Access.Writes |=
          Access.Array.MeansRows && Access.Array.Text == Table.Text && Sets.Written.root();
  }

  /// Leaves out the tests of \p Occupied that make no difference to \p Count: n*m is 0 anyway
  /// unless n > 0 and m > 0, if neither can be negative.
  Expr onlyWhere(const Expr &Occupied, const Expr &Count) const {
    if (readsElement(Occupied) || readsElement(Count))
      return whereRead(Occupied, select(testsOf(Occupied, /*OfElements=*/true), Count, 0));
    auto Tests = conjuncts(Occupied);
    llvm::erase_if(Tests, [&](const Expr &Test) {
      if (!Test.is(ExprKind::NonNegative))
        return false;
      const Expr Size = Test.operand(0) + 1;
      return Size.is(ExprKind::Symbol) && !Sizes.Signed.contains(Size) &&
             substitute(Count, Size, 0) == 0;
    });
    if (Tests.size() != 1 || Tests.front() != less(0, Count))
      return select(allOf(Tests), Count, 0);
    return mayBeNegative(Count) || mentionsAny(Count, Sizes.Signed) ? max(Count, 0) : Count;
  }

  /// Whether \p Value has an offset in it that may be negative although \p Holds.
  bool hasSignedOffset(const Expr &Value, const Expr &Holds) const {
    const Prover Known = Prover(Unbound, nullptr).given(Holds);
    return llvm::any_of(Sizes.Offsets, [&](const Expr &Offset) {
      return contains(Value, Offset) && !Known.isNonNegative(Offset, /*AtLargeSizes=*/false);
    });
  }

  NamedAccess describe(const ir::Named &Array, const polyhedral::ObjectAccesses &Sets) {
    NamedAccess Made{Array, Sets.Written.root() != nullptr};
    Made.ReadsOldValues = !polyhedral::isAlwaysEmpty(Bound, Sets.Exposed);
    const auto Touched = hullOf(Sets.Read | Sets.Written, Array, *Sets.Target);
    auto Convert = [&](const std::optional<std::vector<GuardedSection>> &Parts, bool FromStart,
                       bool &Fills) {
      const std::optional<GuardedSection> Joined = Parts ? join(*Parts, FromStart) : std::nullopt;
      if (!Joined)
        return std::optional<Section>();
      const Expr Bytes = Joined->Ends.End - Joined->Ends.Begin;
      Fills =
          Made.Writes && !Made.ReadsOldValues &&
          polyhedral::isAlwaysEmpty(Bound, ByteSet::interval({Sets.Target, {}, Joined->Ends.Begin},
                                                             onlyWhere(Joined->Occupied, Bytes)) -
                                               Sets.Written);
      return inElements(*Joined, Array, *Sets.Target);
    };
    Made.Touched = Convert(Touched, false, Made.FillsTouched);
    Made.FromStart = Convert(Touched, true, Made.FillsFromStart);
    if (!Made.Touched)
      Made.Around = envelopeInWords(Array, *Sets.Target);
    if (Made.Writes)
      Made.Written = Convert(hullOf(Sets.Written, Array, *Sets.Target), false, Made.FillsWritten);
    return Made;
  }

  std::optional<Envelope> envelopeInWords(const ir::Named &Array, const ir::Object &Target) {
    const int64_t Element = Array.ElementBytes.size() == 1 ? Array.ElementBytes.front() : 0;
    const auto Bytes = Element ? envelopeOf(Alone.tree().Body, Target) : std::nullopt;
    if (!Bytes)
      return std::nullopt;
    const Expr Begin = floorDiv(Bytes->Begin, Element), End = ceilDiv(Bytes->End, Element);
    Expr Holds = Bytes->Holds;
    for (const Expr &Size : Sizes.Signed)
      if (contains(Begin, Size) || contains(End, Size))
        Holds = both(Holds, nonNegative(Size));
    for (const Expr &Distance : {Begin, End - Begin})
      if (mayBeNegative(Sizes.Fixed.apply(Distance)))
        Holds = both(Holds, nonNegative(Distance));
    const auto First = Names.inWords(Begin), Last = Names.inWords(End), Test = Names.inWords(Holds);
    if (!First || !Last || !Test || !isShort(select(*Test, *First, *Last)))
      return std::nullopt;
    return Envelope{*First, *Last, *Test};
  }

  std::optional<std::vector<GuardedSection>> hullOf(const ByteSet &Bytes, const ir::Named &Array,
                                                    const ir::Object &Target) {
    auto Parts = polyhedral::exactHullOf(Open, Bytes);
    const int64_t Element = std::max<int64_t>(Array.ElementBytes.back(), 1);
    auto Excess = [&](const Expr &Offset) {
      return mod(Offset, Element).smallConstant().value_or(0);
    };
    if (!Parts)
      return Parts;
    for (GuardedSection &Part : *Parts) {
      if (llvm::any_of(Part.Strides,
                       [&](const Expr &Stride) { return hasSignedOffset(Stride, Part.Occupied); }))
        return std::nullopt;
      Part.Ends = {Part.Ends.Begin - Excess(Part.Ends.Begin),
                   Part.Ends.End + Excess(-Part.Ends.End)};
      Part.Ends = roundToRows(Part.Ends, stridesOf(Array, Target));
      // The type keeps a[0][j] in one row in every build, if it is so in this one.
      if (const int64_t Row = Array.ElementBytes.front();
          Array.ElementBytes.size() > 1 && dividesSizes(Part.Ends.End) &&
          Sizes.Usual.apply(Part.Ends.End - Part.Ends.Begin) == Row)
        Part.Ends.End = Part.Ends.Begin + Row;
      auto Tests = conjuncts(Part.Occupied);
      llvm::erase_if(Tests, [&](const Expr &Test) { return Sizes.Usual.apply(Test) == 1; });
      Part.Occupied = allOf(Tests);
    }
    return Parts;
  }

  /// The type gives the rows, and the tree the length of those that vary.
  static std::vector<Expr> stridesOf(const ir::Named &Array, const ir::Object &Target) {
    auto Varying = llvm::filter_to_vector(Target.Strides,
                                          [](const Expr &Stride) { return !Stride.constant(); });
    std::ranges::stable_sort(Varying, std::greater(), roughly);
    std::vector<Expr> Strides;
    for (const int64_t Fixed : llvm::ArrayRef(Array.ElementBytes).drop_back())
      if (Fixed > 0 || Strides.size() < Varying.size())
        Strides.push_back(Fixed > 0 ? Expr(Fixed) : Varying[Strides.size()]);
    return Strides;
  }

  /// Parts that are not all empty together have only the array's start as a common beginning.
  std::optional<GuardedSection> join(std::vector<GuardedSection> Parts, bool FromStart) const {
    if (Parts.empty())
      return GuardedSection{{}, 1};
    const bool StartsInside = llvm::none_of(Parts, [&](const GuardedSection &Part) {
      return mayBeNegative(Part.Ends.Begin) || hasSignedOffset(Part.Ends.Begin, Part.Occupied);
    });
    llvm::MapVector<Expr, polyhedral::Section> ByOccupancy;
    for (const auto &[Ends, Occupied, Strides] : Parts) {
      polyhedral::Section &Own = ByOccupancy.try_emplace(Occupied, Ends).first->second;
      Own = {min(Own.Begin, Ends.Begin), max(Own.End, Ends.End)};
    }
    const bool AreAlike = ByOccupancy.size() == 1;
    if (!AreAlike && !StartsInside)
      return std::nullopt;
    GuardedSection Joined{ByOccupancy.front().second, ByOccupancy.front().first};
    if (!AreAlike)
      Joined = {{0, onlyWhere(Joined.Occupied, Joined.Ends.End)}, 1};
    for (const auto &[Occupied, Ends] : llvm::drop_begin(ByOccupancy))
      Joined.Ends.End = max(Joined.Ends.End, onlyWhere(Occupied, Ends.End));
    if (FromStart || !AreAlike)
      Joined.Ends.Begin = StartsInside ? 0 : min(Joined.Ends.Begin, 0);
    return Joined;
  }

  std::optional<Section> inElements(const GuardedSection &Part, const ir::Named &Array,
                                    const ir::Object &Target) {
    std::vector<Expr> Strides = stridesOf(Array, Target);
    if (Strides.size() + 1 != Array.ElementBytes.size())
      return std::nullopt;
    Strides.emplace_back(Array.ElementBytes.back());
    const int64_t Element = std::max<int64_t>(Array.ElementBytes.back(), 1);
    const Expr Start = factorChoices(Part.Ends.Begin, Element),
               Bytes = factorChoices(Part.Ends.End, Element) - Start;
    Expr Begin = Start;
    std::vector<Expr> Rows;
    for (const Expr &Stride : Strides) {
      const bool IsLast = &Stride == &Strides.back();
      const Expr First = IsLast ? floorDiv(Begin, Stride) : rowOf(Begin, Stride);
      const Expr Count =
          (IsLast ? ceilDiv(Begin + Bytes, Stride) : rowOf(Begin + Bytes - 1, Stride) + 1) - First;
      // The size of a row as a number would not follow the macros of its type into another build.
      if (!IsLast && Stride.constant() && (dividesSizes(First) || dividesSizes(Count)))
        return Sizes.Usual.apply(First) == 0 && Sizes.Usual.apply(Count) == 1
                   ? inWords(Array, Rows, 0, onlyWhere(Part.Occupied, 1), Start - Begin, Stride)
                   : std::nullopt;
      if (IsLast || Count != 1 || (First * Stride == Begin && Stride == Bytes))
        return inWords(Array, Rows, whereRead(Part.Occupied, First),
                       onlyWhere(Part.Occupied, Count), Start - Begin, Stride);
      Rows.push_back(whereRead(Part.Occupied, First));
      Begin = Begin - First * Stride;
    }
    return std::nullopt;
  }

  std::optional<Section> inWords(const ir::Named &Array, llvm::ArrayRef<Expr> Rows,
                                 const Expr &First, const Expr &Count, const Expr &RowsOffset,
                                 const Expr &Stride) {
    bool Spelled = true;
    auto Spell = [&](const Expr &Value) {
      const std::optional<Expr> Words = Names.inWords(Value);
      Spelled &= Words && isShort(*Words);
      return Words.value_or(0);
    };
    Section Made{Array, {}, Spell(First), Spell(Count)};
    llvm::transform(Rows, std::back_inserter(Made.Rows), Spell);
    Made.Offset = Names.inWords(RowsOffset + First * Stride);
    if (const auto Element = Names.inWords(Stride))
      Made.Bytes = *Made.Count * *Element;
    return Spelled ? std::optional(std::move(Made)) : std::nullopt;
  }

  ir::Trace &Alone;
  Speller &Names;
  const KnownSizes &Sizes;
  const Bindings Unbound;
  polyhedral::Context Open, Bound;
};

} // namespace

bool mentionsAny(const Expr &Value, const llvm::DenseSet<Expr> &Sizes) {
  return llvm::any_of(Sizes, [&](const Expr &Size) { return contains(Value, Size); });
}

Accesses measureAccesses(ir::Trace &Alone, Speller &Names, const KnownSizes &Sizes) {
  return Measurer(Alone, Names, Sizes).measure();
}

} // namespace offload::residency::placement
