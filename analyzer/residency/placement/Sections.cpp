#include "analyzer/residency/placement/Sections.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/residency/placement/Rows.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"
#include "analyzer/symbolic/SectionText.h"

#include <set>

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

/// Whether some run of a whole program could make \p Value negative. No allocation fails, so the
/// length of one is not; nor is a size that a caller passes from outside the program.
bool canBeNegativeIn(const Run &Whole, const Expr &Value) {
  auto IsLength = [&](const Expr &Length) {
    return llvm::any_of(Whole.Trace->tree().Objects, [&](const ir::Object &Array) {
      if (!Array.Bytes || Array.Kind != ir::Object::Storage::Heap)
        return false;
      const Division Parts = divide(*Array.Bytes, Length);
      return Parts.Remainder == 0 && Parts.Quotient.smallConstant() > 0;
    });
  };
  const Expr Usual = Whole.Trace->constants().apply(Value);
  if (Usual.constant())
    return *Usual.constant() < 0;
  if (!Whole.IsMain)
    return mayBeNegative(Usual);
  bool Can = mayBeNegative(Value);
  forEachAtom(Value, [&](const Expr &Atom) {
    const SymbolRef &Name = Atom.symbol();
    Can |= Name && Name->Kind != Symbol::Role::Counter && !Whole.Trace->constants().find(Atom) &&
           !(Name->Limits && Name->Limits->Least >= 0) && !IsLength(Atom);
    return !Name;
  });
  return Can && !IsLength(Value);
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

/// Turns the accesses of statements that were evaluated alone into sections.
class Measurer {
public:
  /// \p Fixed are the sizes that every call gives one value, and \p Usual adds those that only
  /// another build changes. \p Signed are those that some call may make negative.
  Measurer(ir::Trace &Alone, Speller &Names, const Bindings &Fixed, const Bindings &Usual,
           const llvm::DenseSet<Expr> &Signed)
      : Alone(Alone), Names(Names), Usual(Usual), Signed(Signed), Open(Alone.tree(), Unbound),
        Bound(Open, Fixed) {}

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
    auto Tests = conjuncts(Occupied);
    llvm::erase_if(Tests, [&](const Expr &Test) {
      if (!Test.is(ExprKind::NonNegative))
        return false;
      const Expr Size = Test.operand(0) + 1;
      return Size.is(ExprKind::Symbol) && !Signed.contains(Size) && substitute(Count, Size, 0) == 0;
    });
    if (Tests.size() != 1 || Tests.front() != less(0, Count))
      return select(allOf(Tests), Count, 0);
    return mayBeNegative(Count) ||
                   llvm::any_of(Signed, [&](const Expr &Size) { return contains(Count, Size); })
               ? max(Count, 0)
               : Count;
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
    if (Made.Writes)
      Made.Written = Convert(hullOf(Sets.Written, Array, *Sets.Target), false, Made.FillsWritten);
    return Made;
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
      Part.Ends = {Part.Ends.Begin - Excess(Part.Ends.Begin),
                   Part.Ends.End + Excess(-Part.Ends.End)};
      Part.Ends = roundToRows(Part.Ends, stridesOf(Array, Target));
      auto Tests = conjuncts(Part.Occupied);
      llvm::erase_if(Tests, [&](const Expr &Test) { return Usual.apply(Test) == 1; });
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
    const bool StartsInside =
        llvm::none_of(Parts, [](const auto &Part) { return mayBeNegative(Part.Ends.Begin); });
    llvm::MapVector<Expr, polyhedral::Section> ByOccupancy;
    for (const auto &[Ends, Occupied] : Parts) {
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
    Expr Begin = Part.Ends.Begin;
    const Expr Bytes = Part.Ends.End - Begin;
    std::vector<Expr> Rows;
    for (const Expr &Stride : Strides) {
      const bool IsLast = &Stride == &Strides.back();
      const Expr First = IsLast ? floorDiv(Begin, Stride) : rowOf(Begin, Stride);
      const Expr Count =
          (IsLast ? ceilDiv(Begin + Bytes, Stride) : rowOf(Begin + Bytes - 1, Stride) + 1) - First;
      // The size of a row as a number would not follow the macros of its type into another build.
      if (!IsLast && Stride.constant() && (dividesSizes(First) || dividesSizes(Count)))
        return Usual.apply(First) == 0 && Usual.apply(Count) == 1
                   ? inWords(Array, Rows, 0, onlyWhere(Part.Occupied, 1), Part.Ends.Begin - Begin,
                             Stride)
                   : std::nullopt;
      if (IsLast || Count != 1 || (First * Stride == Begin && Stride == Bytes))
        return inWords(Array, Rows, First, onlyWhere(Part.Occupied, Count), Part.Ends.Begin - Begin,
                       Stride);
      Rows.push_back(First);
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
  const Bindings &Usual;
  const llvm::DenseSet<Expr> &Signed;
  const Bindings Unbound;
  polyhedral::Context Open, Bound;
};

} // namespace

std::string subscriptsOf(const Section &Part, llvm::function_ref<std::string(const Expr &)> Spell) {
  if (!Part.Count)
    return "";
  const auto Rows = llvm::map_to_vector(Part.Rows, Spell);
  const std::string First = Spell(Part.First);
  std::string Text = sectionText("", Rows, First, Spell(*Part.Count));
  for (const Expr &Count : Part.RowCounts)
    Text = sectionText(Text, {}, "0", Spell(Count));
  return Part.Layout == RowLayout::Vectors ? sectionText(Text, {}, "", "") : Text;
}

llvm::StringRef bareName(llvm::StringRef Text) {
  Text.consume_front("this->");
  return Text;
}

ir::Named rowsOf(ir::Named Name) {
  Name.MeansRows = true;
  return Name;
}

ir::Named holderOf(ir::Named Name) {
  if (!Name.Path || Name.Path->Steps.empty() || !Name.Path->Row.empty())
    Name.Path.reset();
  else
    Name.Path->Steps.back().Loaded = {};
  return Name;
}

bool leadsTo(const ir::Targets &Name, const ir::Object *Target) {
  return llvm::any_of(Name.Places, [&](const ir::Pointer &At) { return At.Target == Target; });
}

const NamedAccess *Accesses::find(const ir::Named &Array) const {
  const auto Found = llvm::find_if(Arrays, [&](const NamedAccess &Access) {
    return bareName(Access.Array.Text) == bareName(Array.Text) &&
           Access.Array.MeansRows == Array.MeansRows && Array.Path &&
           (Array.Path->Global.empty() ? Access.Array.Path->Declared == Array.Path->Declared
                                       : Access.Array.Path->Global == Array.Path->Global);
  });
  return Found == Arrays.end() ? nullptr : &*Found;
}

llvm::ArrayRef<ir::Named> Sections::namesAt(const ir::SourceFunction &Fn, unsigned Offset) {
  const auto [Entry, IsNew] = Names.try_emplace({&Fn, Offset});
  if (IsNew)
    Entry->second = ir::namesAt(*Fn.Unit, Fn.Syntax, Fn.file(), Offset);
  return Entry->second;
}

/// A constant message touches its stream alone, which is no array.
static void dropMessages(ir::Block &Nodes, StatementRange Over) {
  llvm::erase_if(Nodes, [&](const ir::Node &Effect) {
    return Effect.as<ir::Opaque>() && Effect.Where.File == Over.Fn->file() &&
           llvm::any_of(Over.first()->Loop->Code.Checks, [&](const auto &Check) {
             return Check.GoesOn && Check.Action.holds(Effect.Where.Begin);
           });
  });
  for (ir::Node &Effect : Nodes)
    for (ir::Block *Inner : ir::children(Effect))
      dropMessages(*Inner, Over);
}

Accesses Sections::measure(StatementRange Over) {
  const ir::SourceFunction &Fn = *Over.Fn;
  const std::unique_ptr<ir::Trace> Alone = Runs.Source.isolate(*Fn.Code, Over.text());
  if (Over.first()->Loop)
    dropMessages(Alone->tree().Body, Over);
  std::vector<ir::Named> Visible = namesAt(Fn, Over.text().Begin).vec();
  if (Over.First == Over.Last && Over.first()->Loop) {
    const auto &Used = Over.first()->Loop->Code.Uses;
    // One row has a hull of its own only where the loop reaches no other through the table.
    for (const ir::DeviceCode::Use &Row : Used)
      if (Row.Name.Path && !Row.Name.Path->Row.empty() &&
          llvm::none_of(Used, [&](const ir::DeviceCode::Use &Table) {
            return Row.Name.Text.starts_with(Table.Name.Text + "[");
          }))
        Visible.push_back(Row.Name);
    // Nor is `*table` among the names in scope.
    for (const ir::DeviceCode::Use &Pointer : Used)
      if (Pointer.Name.Path && Pointer.Name.Text.starts_with("*") &&
          !llvm::is_contained(llvm::map_range(Visible, std::mem_fn(&ir::Named::Text)),
                              Pointer.Name.Text))
        Visible.push_back(Pointer.Name);
  }
  Bindings Fixed = Alone->tree().Sizes, Usual = Alone->constants();
  const auto Instances = Runs.instancesOf(Over);
  llvm::DenseSet<Expr> Signed;
  for (const ir::Named &Name : Visible) {
    const auto Size = Name.IsInteger && Name.Path ? Alone->valueOf({}, *Name.Path) : std::nullopt;
    for (Bindings *Into : {&Fixed, &Usual}) {
      std::set<std::optional<Integer>> Values;
      for (const llvm::ArrayRef<Instance *> Reached : Size ? Instances : decltype(Instances)()) {
        ir::Trace &Whole = *Reached.front()->Owner->Trace;
        const auto Value = Whole.valueOf(Reached.front()->before(), *Name.Path);
        if (Into == &Fixed && !Name.Path->Steps.empty() && !Name.Text.ends_with("()") &&
            Name.Path->Steps.back().Loaded.Kind == ir::TypeKind::Signed &&
            (!Value || canBeNegativeIn(*Reached.front()->Owner, *Value)))
          Signed.insert(*Size);
        Values.insert(
            Value ? (Into == &Fixed ? Whole.tree().Sizes : Whole.constants()).evaluate(*Value)
                  : std::nullopt);
      }
      if (Values.size() == 1 && *Values.begin() && Size->is(ExprKind::Symbol))
        Into->bind(*Size, {**Values.begin()});
    }
  }
  Speller AtStart(Words, *Alone, {}, Fn, Over.text().Begin, Visible);
  Accesses Made = Measurer(*Alone, AtStart, Fixed, Usual, Signed).measure();
  // A table that is not proved may lead to any array.
  for (const NamedAccess &Access : Made.Arrays)
    Made.AllAreNamed &= !Access.Array.MeansRows ||
                        llvm::none_of(Instances, [&](llvm::ArrayRef<Instance *> Reached) {
                          return targetsOf(Access.Array, *Reached.front()).MayBeOther;
                        });
  return Made;
}

const Accesses &Sections::accessesOf(StatementRange Over) {
  const auto Known = Measured.find(Over);
  return Known != Measured.end() ? Known->second : Measured[Over] = measure(Over);
}

Speller &Sections::spellerAt(const Instance &Statement, bool After) {
  const ir::SourceFunction &Fn = *Statement.Source.Fn;
  const unsigned Offset = After ? Statement.Source->Over.End : Statement.Source->Start;
  return Spellers
      .try_emplace({&Statement, After}, Words, *Statement.Owner->Trace,
                   ir::Moment{Statement.Site, After}, Fn, Offset, namesAt(Fn, Offset))
      .first->second;
}

std::optional<Expr> Sections::valueAt(const std::optional<Expr> &Value, const Instance &Statement,
                                      bool After) const {
  return Value ? Words.valueOf(*Value, *Statement.Owner->Trace, {Statement.Site, After})
               : std::nullopt;
}

ir::Targets Sections::targetsOf(const ir::Named &Name, const Instance &Statement, bool After) {
  ir::Trace &Whole = *Statement.Owner->Trace;
  const auto Value = Name.Path ? Whole.valueOf({Statement.Site, After}, *Name.Path) : std::nullopt;
  ir::Targets Found = Value ? Whole.targetsOf(*Value) : ir::Targets{.MayBeOther = true};
  if (!Name.MeansRows)
    return Found;
  for (ir::Pointer &At : Found.Places)
    At = {Statement.Owner->Tables.rowsOf(At, Name.RowLevels)};
  auto IsUnproved = [](const ir::Pointer &At) { return !At.Target; };
  Found.MayBeOther |= llvm::any_of(Found.Places, IsUnproved);
  llvm::erase_if(Found.Places, IsUnproved);
  return Found;
}

/// The extent of a pointer's target is only known from its allocation. A number there would be the
/// value of the macros in an array's type, so a declared array goes by its own name alone.
static bool hasOwnExtent(const ir::Named &Name, const ir::Object &Array) {
  return Name.Kind == ir::NameKind::Pointer && Array.Kind == ir::Object::Storage::Heap &&
         Array.Bytes;
}

static bool isDeclaredArray(const ir::Named &Name) {
  return Name.Kind == ir::NameKind::Array && Name.IsVariable && !Name.IsReference;
}

/// The size of an element of the table \p Name, or of its rows at \p Level.
static int64_t elementBytesAt(const ir::Named &Name, size_t Level) {
  return Level == Name.RowLevels ? Name.RowElementBytes : ir::PointerType.Bytes;
}

bool Sections::hasAllRows(const Section &Part, const Instance &Statement, const RowTable &Rows,
                          bool After) const {
  if (Part.Layout != Rows.Layout || Part.Array.HasVectorRows != (Rows.Layout == RowLayout::Vectors))
    return false;
  return llvm::all_of(llvm::enumerate(Rows.Bytes), [&](const auto &Level) {
    const Expr &Count = Level.index() == 0 ? *Part.Count : Part.RowCounts[Level.index() - 1];
    return valueAt(Count * elementBytesAt(Part.Array, Level.index()), Statement, After) ==
           Level.value();
  });
}

std::optional<Section> Sections::allRowsOf(const ir::Named &Table, const Instance &Statement,
                                           const RowTable &Rows, bool After) {
  Speller &Visible = spellerAt(Statement, After);
  Section Made{.Array = Table, .IsWhole = true, .Offset = 0, .Layout = Rows.Layout};
  if (Rows.Layout == RowLayout::Vectors)
    Made.Count = Visible.wordNamed(Table.Text + ".size()");
  for (const auto &[Level, Bytes] : llvm::enumerate(Rows.Bytes)) {
    const Division Elements = divide(Bytes, elementBytesAt(Table, Level));
    const auto Count = Elements.Remainder == 0 ? Visible.inWords(Elements.Quotient) : std::nullopt;
    if (!Count)
      return std::nullopt;
    (Level == 0 ? Made.Count.emplace() : Made.RowCounts.emplace_back()) = *Count;
    Made.Bytes = Made.Bytes.value_or(Table.RowElementBytes) * *Count;
  }
  return Made.Count && isWholeAt(Made, Statement, After) ? std::optional(Made) : std::nullopt;
}

bool Sections::isWholeAt(const Section &Part, const Instance &Statement, bool After) {
  const ir::Targets Found = targetsOf(Part.Array, Statement, After);
  if (Found.MayBeOther || (Found.MayBeNull && !Part.MayBeNull))
    return false;
  const auto Bytes = valueAt(Part.Bytes, Statement, After);
  return llvm::all_of(Found.Places, [&](const ir::Pointer &At) {
    if (Part.Array.MeansRows)
      return hasAllRows(Part, Statement, *Statement.Owner->Tables.of(At.Target), After);
    return Part.Array.Kind != ir::NameKind::Pointer ||
           (At.Offset == 0 && hasOwnExtent(Part.Array, *At.Target) && Bytes == At.Target->Bytes);
  });
}

std::vector<Section> Sections::wholeOf(const Instance &Statement, const ir::Object &Array,
                                       bool After) {
  std::vector<Section> Found;
  Speller &Visible = spellerAt(Statement, After);
  for (const auto &[Name, Value] : Visible.arrays()) {
    if (const RowTable *Rows = Statement.Owner->Tables.of(&Array);
        Rows && Name->RowLevels > 0 && leadsTo(targetsOf(rowsOf(*Name), Statement, After), &Array))
      if (std::optional<Section> All = allRowsOf(rowsOf(*Name), Statement, *Rows, After))
        Found.push_back(std::move(*All));
    const ir::Targets Held = Statement.Owner->Trace->targetsOf(Value);
    // One row, or a vector that is one, is not all of its family.
    if (!leadsTo(Held, &Array) || Array.Kind == ir::Object::Storage::Rows)
      continue;
    const int64_t Element = Name->ElementBytes.front();
    Section Made{.Array = *Name,
                 .IsWhole = true,
                 .MayBeNull = Held.MayBeNull && Name->Kind == ir::NameKind::Pointer,
                 .Offset = 0};
    if (Name->Kind == ir::NameKind::Container && Name->Address == ".data()")
      Made.Count = Visible.wordNamed(Name->Text + ".size()");
    else if (hasOwnExtent(*Name, Array) && Element > 0 &&
             divide(*Array.Bytes, Element).Remainder == 0)
      Made.Count = Visible.inWords(divide(*Array.Bytes, Element).Quotient);
    if (Made.Count)
      Made.Bytes = *Made.Count * Element;
    // A span is a part of something else.
    const bool IsAll =
        Name->Kind != ir::NameKind::Container || (Held.Places.front().Offset == 0 && !Name->IsView);
    if ((Made.Count || (isDeclaredArray(*Name) && Array.Bytes)) && IsAll &&
        isWholeAt(Made, Statement, After))
      Found.push_back(std::move(Made));
  }
  return Found;
}

} // namespace offload::residency::placement
