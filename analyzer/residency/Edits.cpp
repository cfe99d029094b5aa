//===- Edits.cpp - Changes to the source that mend a finding --------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/SectionText.h"

#include "llvm/ADT/StringExtras.h"

namespace offload::residency {
namespace {

bool isEditable(const Location &Where) { return Where && !Where.InMacro; }

/// Writes values in the names that a directive can see, matching them by their values there.
class Speller {
public:
  explicit Speller(const DataOp &Cause) {
    const auto &Values = Cause.node().as<ir::Map>()->Sizes;
    for (const auto &[Text, Value] : llvm::zip(Cause.Request->Wording.Sizes, Values))
      if (!Text.empty() && !Value.hasAddress())
        Known.emplace_back(
            Value, Expr(std::make_shared<Symbol>(Symbol{.Id = Known.size() + 1, .Name = Text})));
  }

  std::optional<std::string> spell(const Expr &Value) const {
    if (Value.smallConstant().value_or(Telling) < Telling)
      return toString(Value);
    if (const auto Near = nearName(Value))
      return toString(*Near);
    bool Spelled = Value.denominator() == 1;
    const Expr Named = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      const auto Near = nearName(Atom);
      Spelled &= Near.has_value();
      return Near.value_or(Atom);
    })(Value);
    return Spelled ? std::optional(toString(Named)) : std::nullopt;
  }

private:
  /// Below this, a number that equals a name's value does so by chance.
  static constexpr int64_t Telling = 4;

  /// A name or the product of two, give or take a border.
  std::optional<Expr> nearName(const Expr &Value) const {
    for (const int64_t Border : {0, 1, -1, 2, -2}) {
      for (const auto &[Expr, Name] : Known)
        if (Expr + Border == Value)
          return Name + Border;
      for (const auto &[Left, LeftName] : Known)
        for (const auto &[Right, RightName] : Known)
          if (Border == 0 && Left != 1 && Right != 1 && Left * Right == Value)
            return LeftName * RightName;
    }
    return std::nullopt;
  }

  std::vector<std::pair<Expr, Expr>> Known;
};

std::optional<std::string> spellSection(const DataOp &Cause, const polyhedral::Section &Part,
                                        const Bindings &Sizes) {
  const auto &Asked = *Cause.node().as<ir::Map>();
  const int64_t Element = Cause.Request->Wording.ElementBytes;
  if (Element == 0 || Asked.Sizes.empty())
    return std::nullopt;
  const Expr Start = Asked.At.Offset - Asked.Sizes.front() * Element;
  const Expr First = floorDiv(leadingPiece(Part.Begin, Sizes) - Start, Element);
  const Expr Count = ceilDiv(leadingPiece(Part.End, Sizes) - Start, Element) - First;
  const Speller Names(Cause);
  const auto Lower = Names.spell(First), Length = Names.spell(Count);
  if (!Lower || !Length || First.smallConstant().value_or(0) < 0)
    return std::nullopt;
  return sectionText(Cause.Request->Name, {}, *Lower, *Length);
}

const Remark *placeBefore(const DataOp &Inside, const ir::Node &Loop) {
  const auto &Loops = Inside.Request->Wording.Loops;
  const auto Found = llvm::find_if(Loops, [&](const Remark &Note) {
    return Note.Where.File == Loop.Where.File && Note.Where.Line == Loop.Where.Line &&
           Note.Where.Column == Loop.Where.Column;
  });
  return Found == Loops.end() ? nullptr : &*Found;
}

} // namespace

std::optional<Repair> retype(const DataOp &Cause, Form Wanted) {
  if (!Cause.Request || Wanted >= Cause.Request->Wording.Retypes.size())
    return std::nullopt;
  const Remark &Edit = Cause.Request->Wording.Retypes[Wanted];
  if (!isEditable(Edit.Where))
    return std::nullopt;
  static constexpr llvm::StringLiteral Ways[] = {
      "neither way", "to the device only",       "back only",
      "both ways",   "to the device every time", "back every time"};
  return Repair{("copy '" + Cause.name() + "' " + Ways[Wanted]).str(), {Edit}};
}

std::optional<Repair> resize(const DataOp &Cause, const polyhedral::Section &Part, Form IfNew,
                             const Bindings &Sizes) {
  const auto Item = Cause.Request ? spellSection(Cause, Part, Sizes) : std::nullopt;
  if (!Item)
    return std::nullopt;
  const ir::MapWording &Words = Cause.Request->Wording;
  Remark Edit{Cause.Request->Item, *Item};
  if (Cause.Request->Implicit) {
    if (IfNew >= Words.Openings.size())
      return std::nullopt;
    Edit = {Words.DirectiveEnd, " " + Words.Openings[IfNew] + *Item + ")"};
  }
  if (!isEditable(Edit.Where))
    return std::nullopt;
  return Repair{"map " + *Item, {Edit}};
}

bool canHoist(const DataOp &Inside, const ir::Node &Loop) {
  if (!Inside.Request || !placeBefore(Inside, Loop))
    return false;
  return std::none_of(llvm::find(Inside.Path, &Loop), Inside.Path.end(),
                      [](const ir::Node *Node) { return Node->as<ir::Call>(); });
}

Repair hoist(const ir::Node &Loop, llvm::ArrayRef<KeptOnDevice> Arrays) {
  const ir::MapWording &Words = Arrays.front().Inside->Request->Wording;
  std::string Directive = Words.DataRegion;
  for (const Form Form : {Form::To, Form::From, Form::Both, Form::Neither}) {
    std::vector<std::string> Items;
    for (const KeptOnDevice &Array : Arrays)
      if (Array.As == Form)
        Items.push_back(Array.Inside->Request->Wording.ItemText);
    if (!Items.empty())
      Directive += " " + Words.Openings[Form] + llvm::join(Items, ", ") + ")";
  }
  const Remark &Place = *placeBefore(*Arrays.front().Inside, Loop);
  Location Before = Place.Where;
  Before.End = Before.Begin;
  return {"keep the data on the device over the loop", {{Before, Directive + Place.Text}}};
}

} // namespace offload::residency
