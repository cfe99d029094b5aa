#include "analyzer/residency/placement/Words.h"

#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

static ir::Type elementType(const ir::Named &Array) {
  return {ir::TypeKind::Signed, static_cast<uint16_t>(Array.ElementBytes.front())};
}

/// Another build may give a macro any value of the same sign that an int can hold.
static Symbol::Range limitsOf(const Vocabulary::Meaning &Meant) {
  if (Meant.IsLabel)
    return {Meant.Constant->Value, Meant.Constant->Value};
  if (const ir::NamedConstant *Macro = Meant.Constant)
    return {std::min<int64_t>(Macro->Value, 1),
            Macro->Configurable ? std::max<int64_t>(Macro->Value, INT32_MAX) : Macro->Value};
  const auto &Steps = Meant.Name->Path->Steps;
  const ir::Type Ty = Meant.Member      ? Meant.Member->Way.Loaded
                      : Meant.Subscript ? elementType(*Meant.Name)
                      : Steps.empty()   ? ir::SizeType
                                        : Steps.back().Loaded;
  if (Ty.Bytes == sizeof(uint32_t) && Ty.Kind == ir::TypeKind::Unsigned)
    return {0, UINT32_MAX};
  return {Meant.MayBeNegative ? INT64_MIN : 0, Ty.Bytes < 8 ? INT32_MAX : INT64_MAX};
}

Expr rowIndex() { return symbolFor("row", "of a table", Symbol::Range{0, INT64_MAX}); }

Expr Vocabulary::wordFor(Meaning Meant, const ir::SourceFunction &Fn) {
  std::string Text = Meant.Constant ? Meant.Constant->Name : Meant.Name->Spelled;
  if (Meant.Subscript)
    Text += "[" + spell(*Meant.Subscript) + "]";
  if (Meant.Member)
    Text += Meant.Member->Spelled;
  const unsigned Declared = Meant.Name ? Meant.Name->Path->Declared : 0;
  const Expr Word = symbolFor(Text, Fn.Code->Key + ":" + std::to_string(Declared), limitsOf(Meant));
  Meanings.try_emplace(Word, std::move(Meant));
  return Word;
}

/// Whether \p Held is the elements of \p Array, which is at \p Address, or their \p Member.
static bool reads(const ir::Named &Array, const ir::ElementMember *Member, const Expr &Address,
                  const Column &Held) {
  const int64_t Stride = Array.ElementBytes.front();
  return Address.is(ExprKind::Address) && Address.symbol()->Code == Held.Array->Id &&
         Held.Where == Spacing{Stride, Member ? Member->Way.Offset : 0} &&
         (Member ? Member->Way.Loaded == Held.Ty && Member->Way.Slot.empty()
                 : Held.Ty.Bytes == Stride && Array.HoldsIntegers);
}

std::optional<Expr> Vocabulary::valueOf(const Expr &Words, ir::Trace &Trace, ir::Moment When,
                                        const RowTable *Rows) const {
  bool Known = true;
  const Expr Value = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Rows && Rows->Index && Atom == rowIndex())
      return Rows->Index;
    const auto Found = Meanings.find(Atom);
    if (Found == Meanings.end())
      return std::nullopt;
    const Meaning &Meant = Found->second;
    if (Meant.IsLabel)
      return Meant.Constant->Value;
    std::optional<Expr> Held =
        Meant.Constant ? Trace.valueOf(*Meant.Constant) : Trace.valueOf(When, *Meant.Name->Path);
    if (Held && Meant.Subscript && Meant.Subscript == rowIndex()) {
      const Expr Address = *std::exchange(Held, std::nullopt);
      for (const RowSize &Size : Rows ? llvm::ArrayRef(Rows->Sizes) : llvm::ArrayRef<RowSize>())
        if (reads(*Meant.Name, Meant.Member, Address, Size.Held))
          Held = Size.Value;
    } else if (Held && Meant.Subscript) {
      const ir::Type Ty = elementType(*Meant.Name);
      const std::optional<Expr> Index = valueOf(*Meant.Subscript, Trace, When);
      Held = Index ? Trace.elementAt(When, *Held + *Index * Ty.Bytes, Ty) : std::nullopt;
    }
    if (Held && Meant.IsNullTest)
      Held = Trace.isNotNull(*Held);
    Known &= Held.has_value();
    return Held.value_or(0);
  })(Words);
  return Known ? std::optional(Value) : std::nullopt;
}

Expr Vocabulary::withoutGetters(const Expr &Words) const {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    const auto Found = Meanings.find(Atom);
    if (Found == Meanings.end() || !Found->second.Name || Found->second.Member)
      return std::nullopt;
    const std::optional<Expr> &Subscript = Found->second.Subscript;
    return symbolFor(Found->second.Name->Text +
                     (Subscript ? "[" + spell(withoutGetters(*Subscript)) + "]" : ""));
  })(Words);
}

const Vocabulary::Meaning *Vocabulary::meaningOf(const Expr &Atom) const {
  const auto Found = Meanings.find(Atom);
  return Found == Meanings.end() ? nullptr : &Found->second;
}

std::vector<const Vocabulary::Meaning *> Vocabulary::meaningsIn(const Expr &Words) const {
  std::vector<const Meaning *> Found;
  forEachAtom(Words, [&](const Expr &Atom) {
    if (const auto Known = Meanings.find(Atom); Known != Meanings.end()) {
      Found.push_back(&Known->second);
      if (Known->second.Subscript)
        llvm::append_range(Found, meaningsIn(*Known->second.Subscript));
    }
    return true;
  });
  return Found;
}

/// A variable reads better than a member, and a member better than one that needs a getter.
static auto awkwardnessOf(const ir::Named &Name) {
  return std::tuple(Name.Getters.size(), !Name.IsVariable, !Name.IsStable, Name.Text.size());
}

Speller::Speller(Vocabulary &Words, ir::Trace &Trace, ir::Moment When, const ir::SourceFunction &Fn,
                 unsigned Offset, llvm::ArrayRef<ir::Named> Names)
    : Words(Words), Trace(Trace), When(When), Fn(Fn), Offset(Offset) {
  auto Ordered = llvm::to_vector(llvm::make_pointer_range(Names));
  std::ranges::stable_sort(Ordered, {}, [](const ir::Named *Name) { return awkwardnessOf(*Name); });
  for (const ir::Named *Name : Ordered) {
    const std::optional<Expr> Value = Name->Path ? Trace.valueOf(When, *Name->Path) : std::nullopt;
    if (Value && Name->hasElements())
      Arrays.push_back({Name, *Value});
    else if (Value && !Name->Labels.empty())
      Labelled.push_back({Name, *Value});
    else if (Value)
      Numbers.push_back({{*Name}, *Value});
  }
  for (const ir::NamedConstant &Constant : Fn.Unit->Constants)
    if (const Expr Value = Trace.valueOf(Constant); !Value.constant() && isDefined(Constant))
      Numbers.push_back({{.Constant = &Constant}, Value});
}

bool Speller::isDefined(const ir::NamedConstant &Constant) const {
  return Constant.Defined.File != Fn.file() || Constant.Defined.Begin < Offset;
}

void Speller::markSigned(const llvm::DenseSet<Expr> &Values) {
  for (Number &Known : Numbers)
    Known.Meant.MayBeNegative = Values.contains(Known.Value);
}

std::optional<Expr> Speller::wordNamed(llvm::StringRef Text) {
  for (const Number &Known : Numbers)
    if (Known.Meant.Name && Known.Meant.Name->Text == Text)
      return Words.wordFor(Known.Meant, Fn);
  return std::nullopt;
}

/// A name that holds \p Value, give or take a number.
std::optional<Expr> Speller::nameNear(const Expr &Value) {
  for (const bool Exactly : {true, false})
    for (const Number &Known : Numbers)
      if (Exactly ? Known.Value == Value : (Value - Known.Value).constant().has_value())
        return Words.wordFor(Known.Meant, Fn) + (Value - Known.Value);
  return std::nullopt;
}

/// 8*nx*nx*nx is 8*numElem. The longest name that divides it is tried first.
std::optional<Expr> Speller::asMultiple(const Expr &Value, unsigned Depth) {
  auto Divisors =
      llvm::filter_to_vector(llvm::make_pointer_range(Numbers), [&](const Number *Known) {
        return Known->Value.is(ExprKind::Sum) && Known->Value.denominator() == 1;
      });
  std::ranges::stable_sort(Divisors, std::greater(),
                           [](const Number *Known) { return Known->Value.terms().size(); });
  for (const Number *Known : Divisors)
    if (const Division Parts = divide(Value, Known->Value);
        Parts.Quotient != 0 && Parts.Remainder.constant())
      if (const auto Times = inWords(Parts.Quotient, Depth + 1))
        return Words.wordFor(Known->Meant, Fn) * *Times + Parts.Remainder;
  return std::nullopt;
}

std::optional<Expr> Speller::asElement(const Expr &Load) {
  for (const auto &[Name, Address] : Arrays) {
    if (Name->ElementBytes.size() != 1 || Name->ElementBytes.front() != Load.symbol()->Code ||
        Name->PlainBytes > 8)
      continue;
    const ir::Type Ty = elementType(*Name);
    if (Trace.elementAt(When, Address + Load.operand(0), Ty) != Load)
      continue;
    if (const auto Index = inWords(floorDiv(Load.operand(0), Ty.Bytes)))
      return Words.wordFor({*Name, Index}, Fn);
  }
  return std::nullopt;
}

std::optional<Expr> Speller::asNullTest(const Expr &Size) {
  for (const auto &[Name, Address] : Arrays)
    if (Name->Kind == ir::NameKind::Pointer && Address.is(ExprKind::Address) &&
        Trace.isNotNull(Address) == less(0, Size))
      return isTrue(Words.wordFor({.Name = *Name, .IsNullTest = true}, Fn));
  return std::nullopt;
}

/// `mode == READ`, which says more than `mode == 1`. A scoped enumeration has no other spelling.
std::optional<Expr> Speller::asLabelTest(const Expr &Difference) {
  auto Test = [&](const Vocabulary::Meaning &Tested, const ir::NamedConstant &Label) {
    return equal(Words.wordFor(Tested, Fn),
                 Words.wordFor({.Constant = &Label, .IsLabel = true}, Fn));
  };
  for (const auto &[Name, Value] : Labelled)
    for (const ir::NamedConstant &Label : Name->Labels)
      if (equal(Value, Label.Value) == isZero(Difference))
        return Test({*Name}, Label);
  for (const Number &Known : Numbers)
    if (const auto Number = (Known.Value - Difference).smallConstant())
      for (const ir::NamedConstant &Label : Fn.Unit->Constants)
        if (Label.Value == *Number && !Label.Configurable && isDefined(Label) &&
            Label.Name == Trace.labelOf(Known.Value, *Number))
          return Test(Known.Meant, Label);
  return std::nullopt;
}

std::optional<Expr> Speller::inWords(const Expr &Value, unsigned Depth) {
  constexpr unsigned MaxFactors = 4;
  if (Value.constant())
    return Value;
  if (const auto Near = nameNear(Value))
    return Near;
  if (const auto Multiple =
          Depth < MaxFactors && Value.is(ExprKind::Sum) ? asMultiple(Value, Depth) : std::nullopt)
    return Multiple;
  bool Spelled = true;
  const Expr Made = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    std::optional<Expr> Word = nameNear(Atom);
    if (!Word && Atom == RowCounter)
      Word = rowIndex();
    if (!Word && Atom.is(ExprKind::IsZero))
      Word = asLabelTest(Atom.operand(0));
    if (!Word && Atom.is(ExprKind::Load))
      Word = asElement(Atom);
    if (!Word && Atom.hasRole(Symbol::Role::Size))
      Word = asNullTest(Atom);
    if (Word || !Atom.symbol())
      return Word;
    Spelled = false;
    return Atom;
  })(Value);
  return Spelled && Made.denominator() == 1 ? std::optional(Made) : std::nullopt;
}

std::optional<Expr> Speller::inWords(const Expr &Value) { return inWords(Value, 0); }

std::optional<Expr> Speller::lengthInWords(const Expr &Length, const RowTable &Rows) const {
  Speller InRow = *this;
  InRow.RowCounter = Rows.Index;
  for (const RowSize &Size : Rows.Sizes)
    for (const auto &[Name, Address] : Arrays) {
      if (Name->ElementBytes.size() != 1 || !Address.is(ExprKind::Address))
        continue;
      std::vector<const ir::ElementMember *> Parts{nullptr};
      llvm::append_range(Parts, llvm::make_pointer_range(Name->Members));
      for (const ir::ElementMember *Part : Parts)
        if (reads(*Name, Part, Address, Size.Held))
          InRow.Numbers.push_back(
              {{.Name = *Name, .Subscript = rowIndex(), .Member = Part}, Size.Value});
    }
  return InRow.inWords(Length);
}

std::vector<Expr> Speller::inWordsIf(const Expr &Value, const Alternative &Given) {
  std::vector<Expr> Found;
  if (const std::optional<Expr> Plain = inWords(Value))
    Found.push_back(*Plain);
  if (Given.Conditions.empty())
    return Found;
  // A name that is chosen along with the pointer is the likeliest to follow it in the other cases.
  Speller Narrowed = *this;
  std::ranges::stable_partition(Narrowed.Numbers, [&](const Number &Known) {
    return Given.assumeIn(Known.Value) != Known.Value;
  });
  for (Number &Known : Narrowed.Numbers) {
    Known.Value = Given.assumeIn(Known.Value);
    if (Known.Value == Value)
      Found.push_back(Words.wordFor(Known.Meant, Fn));
  }
  if (const std::optional<Expr> Made = Narrowed.inWords(Value))
    Found.push_back(*Made);
  return Found;
}

} // namespace offload::residency::placement
