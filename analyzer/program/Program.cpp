#include "analyzer/program/Program.h"
#include "analyzer/ir/Build.h"
#include "analyzer/program/CallGraph.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/Path.h"

namespace offload::program {
namespace {

size_t sharedFolders(llvm::StringRef Left, llvm::StringRef Right) {
  namespace path = llvm::sys::path;
  const auto Stop =
      std::mismatch(path::begin(Left), path::end(Left), path::begin(Right), path::end(Right));
  return std::distance(path::begin(Left), Stop.first);
}

template <class T>
T *nearest(const llvm::StringMap<std::vector<T *>> &ByKey, llvm::StringRef Key,
           const ir::Unit &From) {
  auto Found = ByKey.find(Key);
  if (Found == ByKey.end())
    return nullptr;
  if (Found->second.size() == 1)
    return Found->second.front();
  T *Best = nullptr;
  size_t Closest = 0;
  for (T *Candidate : Found->second)
    if (const size_t Shared = sharedFolders(Candidate->Owner->File, From.File); Shared >= Closest) {
      Best = Shared > Closest ? Candidate : nullptr;
      Closest = Shared;
    }
  return Best;
}

/// The global that \p Place lies in, if it names one directly.
const ir::Value *globalOf(const ir::Value &Place) {
  using enum ir::ValueKind;
  if (llvm::is_contained({Field, Slot, Decay, Index}, Place.Kind))
    return globalOf(Place.Operands[0]);
  return Place.Kind == Global ? &Place : nullptr;
}

} // namespace

Program::Program(std::vector<ir::Unit> All) : Units(std::move(All)) {
  for (const ir::Unit &Unit : Units) {
    addFunctions(Unit);
    addGlobals(Unit);
    addClasses(Unit);
  }
  analyseCalls(*this, Definitions);
  findStartUpCode();
  for (Definition &Definition : Definitions)
    noteGlobals(Definition);
  for (const Definition &Definition : Definitions)
    if (Definition.ReachesDevice)
      ReachingDevice.push_back(&Definition);
  numberNamesakes();
}

void Program::findStartUpCode() {
  for (const Variable &Variable : Variables)
    if (Definition *Setter =
            nearest(FunctionsByKey, Variable.Declared->Initialiser, *Variable.Owner))
      Setter->RunsBeforeMain = true;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (Definition &Def : Definitions)
      if (!Def.RunsBeforeMain && !Def.AddressTaken &&
          llvm::any_of(Def.Callers,
                       [](const Definition *Caller) { return Caller->RunsBeforeMain; }))
        Grew = Def.RunsBeforeMain = true;
}

void Program::numberNamesakes() {
  llvm::StringMap<std::map<Text, unsigned>> ByName;
  for (Definition &Definition : Definitions)
    if (const ir::Function &Code = *Definition.Code; Definition.OwnsRegions && Code.Maker.empty()) {
      auto &Numbers = ByName[Code.QualifiedName];
      Definition.Namesake =
          Numbers.try_emplace(Definition.text(), Numbers.size() + 1).first->second;
    }
}

void Program::addFunctions(const ir::Unit &From) {
  for (const ir::Function &Code : From.Functions) {
    std::vector<Definition *> &Known = FunctionsByKey[Code.Key];
    auto IsSameText = [&](const Definition *Other) {
      return Other->Code->Where == Code.Where && Code.Key != "main";
    };
    if (llvm::any_of(Known, IsSameText))
      continue;
    Definitions.push_back(
        {&Code, &From, Code.Key + (Known.empty() ? "" : "#" + std::to_string(Known.size()))});
    Known.push_back(&Definitions.back());
  }
}

void Program::addGlobals(const ir::Unit &From) {
  for (const ir::Global &G : From.Globals) {
    std::vector<Variable *> &Known = GlobalsByKey[G.Key];
    // C lets several files define one variable, if at most one gives it a value.
    auto Strength = [](const ir::Global &Global) {
      return Global.Defined + !Global.Initialiser.empty();
    };
    const bool IsRival =
        !Known.empty() && Strength(G) == 2 && llvm::all_of(Known, [&](const Variable *Other) {
          return Strength(*Other->Declared) == 2 && Other->Declared->As.Where != G.As.Where;
        });
    if (Known.empty() || IsRival)
      Known.push_back(&Variables.emplace_back(Variable{&G, &From}));
    else if (Strength(G) > Strength(*Known.front()->Declared))
      *Known.front() = {&G, &From};
  }
}

void Program::addClasses(const ir::Unit &From) {
  for (const ir::ClassTable &Table : From.Classes)
    if (Classes.try_emplace(Table.Key, &Table).second)
      for (const auto &[Method, Overrider] : Table.Entries)
        if (!llvm::is_contained(Overriders[Method], Overrider))
          Overriders[Method].emplace_back(Overrider);
}

/// Where \p Place lies in \p Whole, if it is that or one of its members.
static std::optional<int64_t> memberOffset(const ir::Value &Place, const ir::Value &Whole) {
  if (&Place == &Whole)
    return 0;
  const auto Outer =
      Place.Kind == ir::ValueKind::Field ? memberOffset(Place.Operands[0], Whole) : std::nullopt;
  return Outer ? std::optional(*Outer + Place.Number) : std::nullopt;
}

void Program::noteGlobals(Definition &Def) {
  llvm::SmallSetVector<const Variable *, 8> Named, Written;
  const llvm::StringRef Key = Def.Code->Key;
  ir::forEachStmt(Def.Code->Body, [&](const ir::Stmt &Statement) {
    llvm::SmallPtrSet<const ir::Value *, 8> OnlyRead;
    for (const auto &[Position, Operand] : llvm::enumerate(Statement.Operands)) {
      const size_t Argument = Position - (Statement.Kind == ir::StmtKind::Call);
      if ((Argument < 64 && Statement.ReadOnly >> Argument & 1) ||
          (Statement.Kind == ir::StmtKind::Copy && Position == 1))
        OnlyRead.insert(globalOf(Operand));
      ir::forEachValue(Operand, [&](const ir::Value &Part) {
        if (Part.Kind == ir::ValueKind::Load)
          OnlyRead.insert(globalOf(Part.Operands[0]));
        Variable *Known = Part.Kind == ir::ValueKind::Global
                              ? nearest(GlobalsByKey, Part.Text, *Def.Owner)
                              : nullptr;
        if (!Known)
          return true;
        Named.insert(Known);
        if (!OnlyRead.contains(&Part) && Known->Declared->Initialiser != Key) {
          const bool SetsConstant = Statement.Kind == ir::StmtKind::Assign &&
                                    &Part == Statement.Operands.data() &&
                                    Statement.Operands[1].Kind == ir::ValueKind::Integer;
          Known->Assignment = SetsConstant ? &Statement : nullptr;
          ++Known->Writes;
          if (const auto Offset = Statement.Kind == ir::StmtKind::Assign && Position == 0
                                      ? memberOffset(Operand, Part)
                                      : std::nullopt)
            Known->Assigned.insert(*Offset);
          Written.insert(Known);
          const bool IsStored = Statement.Kind == ir::StmtKind::Assign && Position == 1;
          Known->AddressEscapes |=
              IsStored || Statement.Kind == ir::StmtKind::Call || globalOf(Operand) != &Part;
          // A table of options only holds the address, for main to write through.
          Known->WrittenBeforeMain |= Def.RunsBeforeMain && !(IsStored && Def.Callers.empty());
        }
        return true;
      });
    }
  });
  Def.Globals.assign(Named.begin(), Named.end());
  Def.WrittenGlobals.assign(Written.begin(), Written.end());
}

std::optional<llvm::DenseSet<const Variable *>>
globalsWrittenBy(const Definition &Root, llvm::function_ref<bool(const Definition &)> MayLookAt) {
  llvm::DenseSet<const Variable *> Written;
  llvm::SetVector<const Definition *> Reached;
  Reached.insert(&Root);
  for (size_t Next = 0; Next < Reached.size(); ++Next) {
    const Definition &Function = *Reached[Next];
    if (Function.CallsIndirectly || !MayLookAt(Function))
      return std::nullopt;
    Written.insert_range(Function.WrittenGlobals);
    Reached.insert_range(Function.Callees);
  }
  return Written;
}

const Definition *Program::function(llvm::StringRef Key, const ir::Unit &From) const {
  return nearest(FunctionsByKey, Key, From);
}

const Variable *Program::global(llvm::StringRef Key, const ir::Unit &From) const {
  return nearest(GlobalsByKey, Key, From);
}

llvm::StringRef Program::overrider(llvm::StringRef Class, llvm::StringRef Method) const {
  if (const ir::ClassTable *Table = Classes.lookup(Class))
    for (const ir::ClassTable::Entry &Entry : Table->Entries)
      if (Entry.Method == Method)
        return Entry.Overrider;
  return {};
}

llvm::ArrayRef<llvm::StringRef> Program::overriders(llvm::StringRef Method) const {
  auto Found = Overriders.find(Method);
  return Found == Overriders.end() ? llvm::ArrayRef<llvm::StringRef>()
                                   : llvm::ArrayRef(Found->second);
}

} // namespace offload::program
