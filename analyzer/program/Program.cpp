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
    if (const size_t Shared = sharedFolders(Candidate->In->File, From.File); Shared >= Closest) {
      Best = Shared > Closest ? Candidate : nullptr;
      Closest = Shared;
    }
  return Best;
}

/// The global that \p Place lies in, if it names one directly.
const ir::Value *globalOf(const ir::Value &Place) {
  using enum ir::Value::Kind;
  if (llvm::is_contained({Field, Slot, Decay, Index}, Place.Is))
    return globalOf(Place.Operands[0]);
  return Place.Is == Global ? &Place : nullptr;
}

} // namespace

Program::Program(std::vector<ir::Unit> All) : Units(std::move(All)) {
  for (const ir::Unit &Each : Units) {
    addFunctions(Each);
    addGlobals(Each);
    addClasses(Each);
  }
  analyseCalls(*this, Definitions);
  findStartUpCode();
  for (Definition &Each : Definitions)
    noteGlobals(Each);
  for (const Definition &Each : Definitions)
    if (Each.ReachesDevice)
      ReachingDevice.push_back(&Each);
  numberNamesakes();
}

void Program::findStartUpCode() {
  for (const Variable &Each : Variables)
    if (Definition *Setter = nearest(FunctionsByKey, Each.Declared->Initialiser, *Each.In))
      Setter->RunsBeforeMain = true;
  for (bool Grew = true; std::exchange(Grew, false);)
    for (Definition &Each : Definitions)
      if (!Each.RunsBeforeMain && !Each.AddressTaken &&
          llvm::any_of(Each.Callers,
                       [](const Definition *Caller) { return Caller->RunsBeforeMain; }))
        Grew = Each.RunsBeforeMain = true;
}

void Program::numberNamesakes() {
  llvm::StringMap<std::map<Text, unsigned>> ByName;
  for (Definition &Each : Definitions)
    if (const ir::Function &Code = *Each.Code; Each.OwnsRegions && Code.Maker.empty()) {
      auto &Numbers = ByName[Code.QualifiedName];
      Each.Namesake = Numbers.try_emplace(Each.text(), Numbers.size() + 1).first->second;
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
  for (const ir::Global &Each : From.Globals) {
    std::vector<Variable *> &Known = GlobalsByKey[Each.Key];
    // C lets several files define one variable, if at most one gives it a value.
    auto Strength = [](const ir::Global &Of) { return Of.Defined + !Of.Initialiser.empty(); };
    const bool IsRival =
        !Known.empty() && Strength(Each) == 2 && llvm::all_of(Known, [&](const Variable *Other) {
          return Strength(*Other->Declared) == 2 && Other->Declared->As.Where != Each.As.Where;
        });
    if (Known.empty() || IsRival)
      Known.push_back(&Variables.emplace_back(Variable{&Each, &From}));
    else if (Strength(Each) > Strength(*Known.front()->Declared))
      *Known.front() = {&Each, &From};
  }
}

void Program::addClasses(const ir::Unit &From) {
  for (const ir::ClassTable &Table : From.Classes)
    if (Classes.try_emplace(Table.Key, &Table).second)
      for (const auto &[Method, Overrider] : Table.Entries)
        if (!llvm::is_contained(Overriders[Method], Overrider))
          Overriders[Method].emplace_back(Overrider);
}

void Program::noteGlobals(Definition &In) {
  llvm::SmallSetVector<const Variable *, 8> Named;
  const llvm::StringRef Key = In.Code->Key;
  ir::forEachStmt(In.Code->Body, [&](const ir::Stmt &Each) {
    llvm::SmallPtrSet<const ir::Value *, 8> OnlyRead;
    for (const auto &[Position, Operand] : llvm::enumerate(Each.Operands)) {
      const size_t Argument = Position - (Each.Is == ir::Stmt::Kind::Call);
      if ((Argument < 64 && Each.ReadOnly >> Argument & 1) ||
          (Each.Is == ir::Stmt::Kind::Copy && Position == 1))
        OnlyRead.insert(globalOf(Operand));
      ir::forEachValue(Operand, [&](const ir::Value &Part) {
        if (Part.Is == ir::Value::Kind::Load)
          OnlyRead.insert(globalOf(Part.Operands[0]));
        Variable *Known =
            Part.Is == ir::Value::Kind::Global ? nearest(GlobalsByKey, Part.Text, *In.In) : nullptr;
        if (!Known)
          return true;
        Named.insert(Known);
        if (!OnlyRead.contains(&Part) && Known->Declared->Initialiser != Key) {
          const bool SetsConstant = Each.Is == ir::Stmt::Kind::Assign &&
                                    &Part == Each.Operands.data() &&
                                    Each.Operands[1].Is == ir::Value::Kind::Integer;
          Known->Assignment = SetsConstant ? &Each : nullptr;
          ++Known->Writes;
          Known->WrittenBeforeMain |= In.RunsBeforeMain;
        }
        return true;
      });
    }
  });
  In.Globals.assign(Named.begin(), Named.end());
}

const Definition *Program::function(llvm::StringRef Key, const ir::Unit &From) const {
  return nearest(FunctionsByKey, Key, From);
}

const Variable *Program::global(llvm::StringRef Key, const ir::Unit &From) const {
  return nearest(GlobalsByKey, Key, From);
}

llvm::StringRef Program::overrider(llvm::StringRef Class, llvm::StringRef Method) const {
  if (const ir::ClassTable *Table = Classes.lookup(Class))
    for (const ir::ClassTable::Entry &Each : Table->Entries)
      if (Each.Method == Method)
        return Each.Overrider;
  return {};
}

llvm::ArrayRef<llvm::StringRef> Program::overriders(llvm::StringRef Method) const {
  auto Found = Overriders.find(Method);
  return Found == Overriders.end() ? llvm::ArrayRef<llvm::StringRef>()
                                   : llvm::ArrayRef(Found->second);
}

} // namespace offload::program
