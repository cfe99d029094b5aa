#include "analyzer/residency/placement/Sections.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/residency/placement/Measurer.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"
#include "analyzer/symbolic/SectionText.h"

#include <set>

namespace offload::residency::placement {

namespace {

/// \p Value with each counter counted from 0: where d starts at -1, d becomes d - 1.
Expr countedFromZero(const Run &Whole, const Expr &Value) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    const auto Least = Whole.LeastOfCounters.find(Atom);
    if (Least == Whole.LeastOfCounters.end())
      return std::nullopt;
    return Atom + countedFromZero(Whole, Least->second);
  })(Value);
}

/// Whether \p Value grows with the sizes of arrays, and depends on nothing else.
bool isLengthIn(const Run &Whole, const Expr &Value) {
  bool Is = !Value.loops() && signAtLargeSizes(Value) == 1;
  forEachAtom(Value, [&](const Expr &Atom) {
    Is &= !Atom.symbol() || !Whole.IsMain ||
          llvm::any_of(Whole.Trace->tree().Objects, [&](const ir::Object &Array) {
            return Array.Bytes && contains(*Array.Bytes, Atom);
          });
    return !Atom.symbol();
  });
  return Is;
}

/// \p Alone is the trace of the statements that \p Instances reach.
KnownSizes sizesAt(llvm::ArrayRef<llvm::ArrayRef<Instance *>> Instances, ir::Trace &Alone,
                   llvm::ArrayRef<ir::Named> Visible) {
  KnownSizes Found{Alone.tree().Sizes, Alone.constants()};
  for (const ir::Named &Name : Visible) {
    const auto Size = Name.IsInteger && Name.Path ? Alone.valueOf({}, *Name.Path) : std::nullopt;
    if (!Size)
      continue;
    const bool HasSign = !Name.Path->Steps.empty() && !Name.Text.ends_with("()") &&
                         Name.Path->Steps.back().Loaded.Kind == ir::TypeKind::Signed;
    std::set<std::optional<Integer>> Fixed, Usual;
    for (const llvm::ArrayRef<Instance *> Reached : Instances) {
      const Run &Whole = *Reached.front()->Owner;
      const auto Value = Whole.Trace->valueOf(Reached.front()->before(), *Name.Path);
      Fixed.insert(Value ? Whole.Trace->tree().Sizes.evaluate(*Value) : std::nullopt);
      Usual.insert(Value ? Whole.Trace->constants().evaluate(*Value) : std::nullopt);
      if (!HasSign || (Value && !canBeNegativeIn(Whole, *Value)))
        continue;
      Found.Signed.insert(*Size);
      if (!Value || !isLengthIn(Whole, *Value))
        Found.Offsets.insert(*Size);
    }
    for (auto [Values, Into] : {std::tie(Fixed, Found.Fixed), std::tie(Usual, Found.Usual)})
      if (Values.size() == 1 && *Values.begin() && Size->is(ExprKind::Symbol))
        Into.bind(*Size, {**Values.begin()});
  }
  return Found;
}

} // namespace

bool canBeNegativeIn(const Run &Whole, const Expr &OnSomeTrip) {
  const Expr Value = countedFromZero(Whole, OnSomeTrip);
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

std::string subscriptsOf(const Section &Part, llvm::function_ref<std::string(const Expr &)> Spell) {
  if (!Part.Count)
    return "";
  const auto Rows = llvm::map_to_vector(Part.Rows, Spell);
  const std::string First = Spell(Part.First);
  std::string Text = sectionText("", Rows, First, Spell(*Part.Count));
  if (Part.Array.RowMember)
    Text += Part.Array.RowMember->Spelled;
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

ir::Named rowsOf(ir::Named Table, const ir::ElementMember &Member) {
  Table.RowMember = Member;
  Table.RowLevels = 1;
  Table.HasVectorRows = !Member.Way.Slot.empty();
  Table.RowElement = Member.Element;
  Table.RowElementBytes = Member.ElementBytes;
  llvm::append_range(Table.Getters, Member.Getters);
  Table.Members = {};
  return rowsOf(std::move(Table));
}

bool meanSameRows(const ir::Named &Left, const ir::Named &Right) {
  auto MemberOf = [](const ir::Named &Name) {
    return Name.RowMember ? llvm::StringRef(Name.RowMember->Spelled) : "";
  };
  return Left.MeansRows == Right.MeansRows && MemberOf(Left) == MemberOf(Right);
}

/// Where the array of records \p Table has the pointers to its rows.
static Spacing entriesOf(const ir::Named &Table, const ir::ElementMember &Member) {
  return {Table.ElementBytes.front(), Member.Way.Offset};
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
           meanSameRows(Access.Array, Array) && Array.Path &&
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

Accesses Sections::measure(StatementRange Over, bool AssumesSigns) {
  const ir::SourceFunction &Fn = *Over.Fn;
  const std::unique_ptr<ir::Trace> Alone = Runs.Source.isolate(*Fn.Code, Over.text(), AssumesSigns);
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
  const auto Instances = Runs.instancesOf(Over);
  const KnownSizes Sizes = sizesAt(Instances, *Alone, Visible);
  // (i + shift) / 2 is only rounded down if the shift is not negative.
  if (AssumesSigns && mentionsAny(allOf(Alone->tree().Conditions), Sizes.Offsets))
    return measure(Over, /*AssumesSigns=*/false);
  Speller AtStart(Words, *Alone, {}, Fn, Over.text().Begin, Visible);
  AtStart.markSigned(Sizes.Signed);
  Accesses Made = measureAccesses(*Alone, AtStart, Sizes);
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

static std::optional<Expr> pointerIn(const ir::Named &Name, const Instance &Statement, bool After) {
  return Name.Path ? Statement.Owner->Trace->valueOf({Statement.Site, After}, *Name.Path)
                   : std::nullopt;
}

ir::Targets Sections::targetsOf(const ir::Named &Name, const Instance &Statement, bool After) {
  const std::optional<Expr> Value = pointerIn(Name, Statement, After);
  ir::Targets Found =
      Value ? Statement.Owner->Trace->targetsOf(*Value) : ir::Targets{.MayBeOther = true};
  if (Found.MayBeOther && !Found.Places.empty())
    Found.MayBeOther = llvm::any_of(alternativesOf(Value, Statement),
                                    [](const Alternative &One) { return One.Found.MayBeOther; });
  for (const ir::Pointer &At : std::exchange(Found.Places, {}))
    for (const ir::Object *Family : Statement.Owner->Tables.familiesOf(*At.Target, At.Row))
      Found.Places.push_back({Family, At.Row, At.Offset});
  if (!Name.MeansRows)
    return Found;
  for (ir::Pointer &At : Found.Places)
    At = {Statement.Owner->Tables.rowsOf(
        At, Name.RowLevels,
        Name.RowMember ? std::optional(entriesOf(Name, *Name.RowMember)) : std::nullopt)};
  auto IsUnproved = [](const ir::Pointer &At) { return !At.Target; };
  Found.MayBeOther |= llvm::any_of(Found.Places, IsUnproved);
  llvm::erase_if(Found.Places, IsUnproved);
  return Found;
}

/// The extent of a pointer's target is only known from its allocation. A number there would be the
/// value of the macros in an array's type, so a declared array goes by its own name alone.
static bool hasOwnExtent(const ir::Named &Name, const ir::Object &Array) {
  return Name.isBarePointer() && Array.Kind == ir::Object::Storage::Heap && Array.Bytes;
}

static bool isDeclaredArray(const ir::Named &Name) {
  return Name.Kind == ir::NameKind::Array && Name.IsVariable && !Name.IsReference;
}

/// The size of an element of the table \p Name, or of its rows at \p Level.
static int64_t elementBytesAt(const ir::Named &Name, size_t Level) {
  if (Level == 0)
    return Name.ElementBytes.front();
  return Level == Name.RowLevels ? Name.RowElementBytes : ir::PointerType.Bytes;
}

/// `c ? a : b` and `!c ? b : a` become the same.
static Expr inOneForm(const Expr &Value) {
  return Rewriter([](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.is(ExprKind::Select))
      return std::nullopt;
    const Expr &Test = Atom.operand(0), Opposite = negation(Test);
    const Expr Then = inOneForm(Atom.operand(1)), Else = inOneForm(Atom.operand(2));
    return Test < Opposite ? Expr::atom(ExprKind::Select, {Test, Then, Else})
                           : Expr::atom(ExprKind::Select, {Opposite, Else, Then});
  })(Value);
}

bool Sections::hasAllRows(const Section &Part, const Instance &Statement, const RowTable &Rows,
                          bool After) const {
  if (Part.Layout != Rows.Layout ||
      Part.Array.HasVectorRows != (Rows.Layout == RowLayout::Vectors) ||
      (Part.Array.RowMember && Rows.Layout == RowLayout::Contiguous))
    return false;
  return llvm::all_of(llvm::enumerate(Rows.Bytes), [&](const auto &Level) {
    const Expr &Count = Level.index() == 0 ? *Part.Count : Part.RowCounts[Level.index() - 1];
    const auto Bytes = Words.valueOf(Count * elementBytesAt(Part.Array, Level.index()),
                                     *Statement.Owner->Trace, {Statement.Site, After}, &Rows);
    return Bytes && inOneForm(*Bytes) == inOneForm(Level.value());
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
    const auto Count = Level == 0 ? Visible.inWords(Elements.Quotient)
                                  : Visible.lengthInWords(Elements.Quotient, Rows);
    if (!Count || Elements.Remainder != 0)
      return std::nullopt;
    (Level == 0 ? Made.Count.emplace() : Made.RowCounts.emplace_back()) = *Count;
    Made.Bytes = Made.Bytes.value_or(Table.RowElementBytes) * *Count;
  }
  return Made.Count && isWholeAt(Made, Statement, After) ? std::optional(Made) : std::nullopt;
}

std::vector<Alternative> Sections::alternativesOf(const ir::Named &Name, const Instance &Statement,
                                                  bool After) const {
  return alternativesOf(pointerIn(Name, Statement, After), Statement);
}

std::vector<Alternative> Sections::alternativesOf(const std::optional<Expr> &Pointer,
                                                  const Instance &Statement) const {
  ir::Trace &Whole = *Statement.Owner->Trace;
  if (!Pointer)
    return {{.Whole = Whole, .Found = {.MayBeOther = true}}};
  // An allocator that fails leaves the pointer unset, and its caller then ends the program.
  auto HasEnded = [&](const Alternative &One) {
    return One.Found.Places.empty() &&
           llvm::any_of(Statement.Owner->ErrorExits, [&](const auto &Exit) {
             return Exit.first->OrderEnd <= Statement.Order && One.assumeIn(Exit.second) == 1;
           });
  };
  std::vector<Alternative> Live;
  for (Alternative &One : splitPointer(*Pointer, Whole))
    if (!HasEnded(One))
      Live.push_back(std::move(One));
  return Live;
}

bool Sections::isWholeAt(const Section &Part, const Instance &Statement, bool After) {
  if (Part.Array.meansAllocation()) {
    const auto Bytes = valueAt(Part.Bytes, Statement, After);
    return llvm::all_of(alternativesOf(Part.Array, Statement, After), [&](const Alternative &One) {
      const std::optional<Expr> Own = Bytes ? std::optional(One.assumeIn(*Bytes)) : std::nullopt;
      // A pointer that was never set has no array, and then its length must say so.
      if (One.Found.Places.empty())
        return (Own == 0 && (One.IsUnset || !One.Found.MayBeOther)) ||
               (Part.MayBeNull && !One.Found.MayBeOther);
      return !One.Found.MayBeOther && (Part.MayBeNull || !One.Found.MayBeNull) &&
             llvm::all_of(One.Found.Places, [&](const ir::Pointer &At) {
               return At.Offset == 0 && hasOwnExtent(Part.Array, *At.Target) && Own &&
                      One.Whole.tree().Sizes.apply(*Own - One.assumeIn(*At.Target->Bytes)) == 0;
             });
    });
  }
  const ir::Targets Found = targetsOf(Part.Array, Statement, After);
  if (Found.MayBeOther || (Found.MayBeNull && !Part.MayBeNull))
    return false;
  return !Part.Array.MeansRows || llvm::all_of(Found.Places, [&](const ir::Pointer &At) {
    return hasAllRows(Part, Statement, *Statement.Owner->Tables.of(At.Target), After);
  });
}

/// The length of each allocation that \p Made's pointer may lead to, in words that hold where it
/// does. The first that is right for all the others too is its Count, which is 0 unless \p IsSet.
bool Sections::findLength(Section &Made, const Expr &IsSet, const Instance &Statement, bool After) {
  const int64_t Element = Made.Array.ElementBytes.front();
  for (const Alternative &One : alternativesOf(Made.Array, Statement, After))
    for (const ir::Pointer &At : One.Found.Places) {
      if (!hasOwnExtent(Made.Array, *At.Target) || Element == 0)
        return false;
      const Expr Bytes = One.assumeIn(*At.Target->Bytes);
      const Division Length = divide(Bytes, Element);
      // The macros that size a row are a number in its type, so only `sizeof` can follow them.
      const bool InBytes = Length.Remainder != 0;
      if (InBytes && (Made.Array.ElementBytes.size() == 1 ||
                      divide(One.Whole.constants().apply(Bytes), Element).Remainder != 0))
        return false;
      for (const Expr &Count :
           spellerAt(Statement, After).inWordsIf(InBytes ? Bytes : Length.Quotient, One)) {
        Made.Count = InBytes
                         ? floorDiv(Count, symbolFor("(long)sizeof(*" + Made.Array.Spelled + ")",
                                                     "", Symbol::Range{1, INT64_MAX}))
                         : Count;
        Made.Count = select(IsSet, *Made.Count, 0);
        Made.Bytes = InBytes ? select(IsSet, Count, 0) : *Made.Count * Element;
        if (isWholeAt(Made, Statement, After))
          return true;
      }
    }
  return false;
}

/// In words, that \p Pointer has been given a value. Nothing if it always has.
std::optional<Expr> Sections::whereSet(const ir::Named &Pointer, const Instance &Statement,
                                       bool After) {
  Expr IsSet = 1;
  for (const Alternative &One : alternativesOf(Pointer, Statement, After))
    if (One.IsUnset)
      IsSet = both(IsSet, negation(allOf(One.Conditions)));
  return IsSet.constant() ? std::nullopt : spellerAt(Statement, After).inWords(IsSet);
}

/// The name for the rows that \p Table would have, with its pointers at \p Entries.
static std::optional<ir::Named> rowsAt(const ir::Named &Table, Spacing Entries) {
  if (Table.RowLevels > 0)
    return rowsOf(Table);
  for (const ir::ElementMember &Member : Table.Members)
    if (Member.ElementBytes > 0 && entriesOf(Table, Member).holds(Entries))
      return rowsOf(Table, Member);
  return std::nullopt;
}

std::vector<Section> Sections::wholeOf(const Instance &Statement, const ir::Object &Array,
                                       bool After) {
  std::vector<Section> Found;
  Speller &Visible = spellerAt(Statement, After);
  for (const auto &[Name, Value] : Visible.arrays()) {
    if (const RowTable *Rows = Statement.Owner->Tables.of(&Array))
      if (const std::optional<ir::Named> Table = rowsAt(*Name, Rows->Entries);
          Table && leadsTo(targetsOf(*Table, Statement, After), &Array))
        if (std::optional<Section> All = allRowsOf(*Table, Statement, *Rows, After))
          Found.push_back(std::move(*All));
    const ir::Targets Held = Statement.Owner->Trace->targetsOf(Value);
    // One row, or a vector that is one, is not all of its family.
    if (!leadsTo(Held, &Array) || Array.Kind == ir::Object::Storage::Rows)
      continue;
    Section Made{.Array = *Name,
                 .IsWhole = true,
                 .MayBeNull = Held.MayBeNull && Name->isBarePointer(),
                 .Offset = 0};
    if (Name->isBarePointer()) {
      const std::optional<Expr> IsSet = whereSet(*Name, Statement, After);
      if (findLength(Made, /*IsSet=*/1, Statement, After) ||
          (IsSet && findLength(Made, *IsSet, Statement, After)))
        Found.push_back(std::move(Made));
      continue;
    }
    if (Name->Kind == ir::NameKind::Container)
      Made.Count = Visible.wordNamed(Name->Text + ".size()");
    if (Made.Count)
      Made.Bytes = *Made.Count * Name->ElementBytes.front();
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
