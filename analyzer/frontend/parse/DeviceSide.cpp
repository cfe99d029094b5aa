#include "analyzer/frontend/parse/DeviceSide.h"
#include "analyzer/ir/Build.h"

namespace offload::frontend {

namespace {

constexpr llvm::StringLiteral CopySuffix = ".device";

using Keys = llvm::StringSet<>;

bool isSame(const ir::Value &Left, const ir::Value &Right) {
  auto Own = [](const ir::Value &Part) {
    return std::tie(Part.Kind, Part.Operator, Part.Ty, Part.Number, Part.Text);
  };
  return Own(Left) == Own(Right) &&
         std::ranges::equal(Left.Operands, Right.Operands,
                            [](auto &First, auto &Second) { return isSame(First, Second); });
}

bool isSame(const ir::Stmts &Left, const ir::Stmts &Right) {
  return std::ranges::equal(Left, Right, [](const ir::Stmt &First, const ir::Stmt &Second) {
    return First.Kind == Second.Kind && First.Number == Second.Number &&
           First.Flags == Second.Flags && First.Text == Second.Text &&
           std::ranges::equal(First.Operands, Second.Operands,
                              [](auto &One, auto &Other) { return isSame(One, Other); }) &&
           isSame(First.Body, Second.Body) && isSame(First.Other, Second.Other);
  });
}

bool isKernel(const ir::Stmt &Statement) {
  return Statement.Kind == ir::StmtKind::Region &&
         (Statement.Operands[0].Kind != ir::ValueKind::Integer || Statement.Operands[0].Number);
}

bool launches(const ir::Function &Function) {
  bool Found = false;
  ir::forEachStmt(Function.Body, [&](const ir::Stmt &Statement) { Found |= isKernel(Statement); });
  return Found;
}

/// Is given each mention of a function, and whether a kernel makes it.
using MentionVisitor = llvm::function_ref<void(llvm::StringRef &Key, bool InKernel)>;

void forEachMention(ir::Value &Root, bool InKernel, MentionVisitor Visit) {
  if (Root.Kind == ir::ValueKind::Function)
    Visit(Root.Text, InKernel);
  for (ir::Value &Operand : Root.Operands)
    forEachMention(Operand, InKernel, Visit);
}

void forEachMention(ir::Stmts &Body, bool InKernel, MentionVisitor Visit) {
  for (ir::Stmt &Statement : Body) {
    for (ir::Value &Operand : Statement.Operands)
      forEachMention(Operand, InKernel, Visit);
    forEachMention(Statement.Body, InKernel || isKernel(Statement), Visit);
    forEachMention(Statement.Other, InKernel, Visit);
  }
}

/// Which side runs each function of a unit.
class Runners {
public:
  Runners(ir::Unit &Code, const Keys &DeviceOnly) {
    Keys Mentioned;
    std::vector<llvm::StringRef> Launched, Roots;
    for (ir::Function &Function : Code.Functions)
      forEachMention(Function.Body, false, [&](llvm::StringRef Key, bool InKernel) {
        Mentioned.insert(Key);
        (InKernel ? Launched : Callees[Function.Key]).push_back(Key);
      });
    for (const ir::Function &Function : Code.Functions)
      if (DeviceOnly.contains(Function.Key))
        Launched.emplace_back(Function.Key);
      else if (!Mentioned.contains(Function.Key))
        Roots.emplace_back(Function.Key);
    Device = reach(std::move(Launched), {});
    Host = reach(std::move(Roots), DeviceOnly);
  }

  /// Adds to \p Marked each function that calls one of them on the device.
  void addCallers(Keys &Marked) const {
    for (bool Grew = true; std::exchange(Grew, false);)
      for (const auto &[Caller, Called] : Callees)
        if (Device.contains(Caller) &&
            llvm::any_of(Called, [&](llvm::StringRef Key) { return Marked.contains(Key); }))
          Grew |= Marked.insert(Caller).second;
  }

  Keys Host, Device;

private:
  Keys reach(std::vector<llvm::StringRef> Pending, const Keys &Barred) const {
    Keys Reached;
    while (!Pending.empty()) {
      const llvm::StringRef Key = Pending.back();
      Pending.pop_back();
      if (!Barred.contains(Key) && Reached.insert(Key).second)
        llvm::append_range(Pending, Callees.lookup(Key));
    }
    return Reached;
  }

  llvm::StringMap<std::vector<llvm::StringRef>> Callees; ///< Outside the caller's kernels.
};

/// The host's version has the loops' reports, so the copy is like a library's code.
void dropRegions(ir::Stmts &Body) {
  for (ir::Stmt &Statement : Body) {
    dropRegions(Statement.Body);
    dropRegions(Statement.Other);
    if (Statement.Kind == ir::StmtKind::Region)
      Statement = {
          .Kind = ir::StmtKind::Block, .Where = Statement.Where, .Body = std::move(Statement.Body)};
  }
}

/// Makes \p Host call its device's copy when a kernel runs it.
void passOnFromKernels(ir::Function &Host) {
  ir::Stmt Call{.Kind = ir::StmtKind::Call, .Text = intern(Host.Name), .Where = Host.Where};
  Call.Operands.push_back(ir::functionAddress(intern(Host.Key + CopySuffix.str())));
  for (const int Index : llvm::seq<int>(static_cast<int>(Host.Parameters)))
    Call.Operands.push_back(ir::load(ir::localAddress(Index), Host.Locals[Index].Ty));
  Call.Result = Host.Result;
  if (Host.Result >= 0)
    Call.Ty = Host.Locals[Host.Result].Ty;
  ir::Value Flag = ir::load(onDeviceFlag(), ir::SizeType);
  Flag.Operands.push_back(ir::integer(0));
  ir::Stmt Choice{.Kind = ir::StmtKind::If,
                  .Where = Host.Where,
                  .Operands = {ir::derived(ir::Op::NotEqual, ir::BoolType, {Flag, ir::integer(0)})},
                  .Body = {std::move(Call)}};
  // The result is declared first, and both arms set it.
  const auto Rest = llvm::find_if(
      Host.Body, [](const ir::Stmt &Statement) { return Statement.Kind != ir::StmtKind::Declare; });
  std::move(Rest, Host.Body.end(), std::back_inserter(Choice.Other));
  Host.Body.erase(Rest, Host.Body.end());
  Host.Body.push_back(std::move(Choice));
}

template <class Keyed> void addMissing(std::vector<Keyed> &To, std::vector<Keyed> From) {
  Keys Present;
  for (const Keyed &Item : To)
    Present.insert(Item.Key);
  for (Keyed &Item : From)
    if (!Present.contains(Item.Key))
      To.push_back(std::move(Item));
}

} // namespace

ir::Value onDeviceFlag() { return ir::slot(ir::globalAddress("work-item"), "on device"); }

void addDeviceSide(ir::Unit &Host, ir::Unit Device, const Keys &DeviceOnly) {
  llvm::StringMap<ir::Function *> HostVersions;
  for (ir::Function &Function : Host.Functions)
    HostVersions[Function.Key] = &Function;
  const Runners InHostParse(Host, DeviceOnly), InDeviceParse(Device, DeviceOnly);
  Keys Changed, Makers;
  for (const ir::Function &Function : Device.Functions) {
    const ir::Function *Other = HostVersions.lookup(Function.Key);
    if (InDeviceParse.Device.contains(Function.Key) &&
        (!Other || !isSame(Other->Body, Function.Body))) {
      Changed.insert(Function.Key);
      // A lambda's maker decides what it captures, so the two must come from one parse.
      Makers.insert(Function.Maker);
    }
  }
  InDeviceParse.addCallers(Changed);

  Keys Copied;
  std::vector<ir::Function> Added;
  for (ir::Function &Function : Device.Functions) {
    ir::Function *Other = HostVersions.lookup(Function.Key);
    const bool OnDevice = Changed.contains(Function.Key);
    const bool WithMaker = Makers.contains(Function.Key) ||
                           (!Function.Maker.empty() && Makers.contains(Function.Maker));
    const bool ForOtherFiles =
        Other && !OnDevice && !WithMaker && !Function.InLibrary && Function.Maker.empty() &&
        !InDeviceParse.Device.contains(Function.Key) && !Other->IsKernel &&
        Function.Name != "main" && Function.Parameters == Other->Parameters &&
        !launches(Function) && !isSame(Other->Body, Function.Body);
    if (ForOtherFiles || (Other && OnDevice && InHostParse.Host.contains(Function.Key))) {
      Copied.insert(Function.Key);
      if (Function.Maker.empty())
        passOnFromKernels(*Other);
      Function.Key += CopySuffix;
      Function.InLibrary = true;
      Function.Maker.clear();
      dropRegions(Function.Body);
      Added.push_back(std::move(Function));
    } else if (Other && (OnDevice || WithMaker)) {
      *Other = std::move(Function);
    } else if (!Other && (OnDevice || WithMaker || Function.InLibrary)) {
      Added.push_back(std::move(Function));
    }
  }
  addMissing(Host.Functions, std::move(Added));
  addMissing(Host.Globals, std::move(Device.Globals));
  addMissing(Host.Classes, std::move(Device.Classes));

  for (ir::Function &Function : Host.Functions) {
    const bool OnlyOnDevice =
        llvm::StringRef(Function.Key).ends_with(CopySuffix) ||
        (Changed.contains(Function.Key) && !InHostParse.Host.contains(Function.Key));
    forEachMention(Function.Body, OnlyOnDevice, [&](llvm::StringRef &Key, bool InKernel) {
      if (InKernel && Copied.contains(Key))
        Key = intern((Key + CopySuffix).str());
    });
  }
  llvm::append_range(Host.FilesRead, Device.FilesRead);
  llvm::sort(Host.FilesRead);
  Host.FilesRead.erase(llvm::unique(Host.FilesRead), Host.FilesRead.end());
}

} // namespace offload::frontend
