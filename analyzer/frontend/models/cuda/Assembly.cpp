// Inline PTX. An instruction reaches memory only through an address in brackets,
// so one without is a function of its inputs.

#include "analyzer/frontend/models/cuda/Cuda.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Value;

namespace {

/// One instruction's use of global memory, as in `ld.global.v4.f32 {%0,%1,%2,%3}, [%4+16]`.
struct Access {
  unsigned Input = 0; ///< The operand with the address, counted among the inputs.
  int64_t Offset = 0;
  ir::Type Ty;
  bool Reads = false, Writes = false;
};

/// One lane's part in a product of matrices, as in
/// `mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32`.
struct Product {
  ir::Type Factor;
  int64_t MultiplyAdds = 0;
};

struct Effects {
  std::vector<Access> Accesses;
  std::vector<Product> Products;
  std::optional<ir::SyncScope> Collective; ///< The threads that take part, if others do.
  bool Varies = false;                     ///< The outputs depend on more than the inputs.
  std::string Name = "asm";
};

bool isOneOf(llvm::StringRef Word, llvm::StringRef Words) {
  return llvm::is_contained(llvm::split(Words, ' '), Word);
}

/// What an opcode's suffixes say is moved; of no bytes if they name no type.
ir::Type typeIn(llvm::StringRef Opcode) {
  ir::Type Ty;
  unsigned Lanes = 1, Bits = 0;
  for (const llvm::StringRef Suffix : llvm::split(Opcode, '.')) {
    unsigned Number = 0;
    if (Suffix.substr(1).getAsInteger(10, Number))
      continue;
    if (Suffix.front() == 'v') {
      Lanes = Number;
    } else if (llvm::StringRef("bsuf").contains(Suffix.front())) {
      Bits = Number;
      Ty.Kind = Suffix.front() == 'f' ? ir::TypeKind::Float : ir::TypeKind::Unsigned;
    }
  }
  Ty.Bytes = Lanes * Bits / 8;
  Ty.Lanes = Lanes;
  return Ty;
}

std::optional<Access> accessOf(const GCCAsmStmt &Source, llvm::StringRef Opcode,
                               llvm::StringRef Operands) {
  const llvm::StringRef Name = Opcode.split('.').first;
  Access Made{.Ty = typeIn(Opcode),
              .Reads = isOneOf(Name, "ld ldu atom red"),
              .Writes = isOneOf(Name, "st atom red")};
  llvm::StringRef Address = Operands.split('[').second.split(']').first.trim();
  unsigned Number = 0;
  if ((!Made.Reads && !Made.Writes) || Made.Ty.Bytes == 0 || !Address.consume_front("%") ||
      Address.consumeInteger(10, Number) || Number < Source.getNumOutputs() ||
      (!Address.empty() && Address.ltrim(" +").getAsInteger(0, Made.Offset)))
    return std::nullopt;
  Made.Input = Number - Source.getNumOutputs();
  if (Made.Input >= Source.getNumInputs() ||
      !Source.getInputExpr(Made.Input)->getType()->isPointerType())
    return std::nullopt;
  return Made;
}

std::optional<Product> productOf(llvm::StringRef Opcode) {
  constexpr int64_t WarpsInGroup = 4;
  if (!llvm::any_of(std::array{"mma.", "wmma.mma.", "wgmma.mma_async."},
                    [&](llvm::StringRef Start) { return Opcode.starts_with(Start); }))
    return std::nullopt;
  Product Made{.Factor = {ir::TypeKind::Float, 2}};
  for (llvm::StringRef Suffix : llvm::split(Opcode, '.')) {
    int64_t M = 0, N = 0, K = 0;
    if (isOneOf(Suffix, "s8 u8 s4 u4 b1"))
      Made.Factor = {ir::TypeKind::Signed, 1};
    else if (isOneOf(Suffix, "e4m3 e5m2"))
      Made.Factor.Bytes = 1;
    else if (isOneOf(Suffix, "tf32 f64"))
      Made.Factor.Bytes = Suffix == "f64" ? sizeof(double) : sizeof(float);
    else if (Suffix.consume_front("m") && !Suffix.consumeInteger(10, M) &&
             Suffix.consume_front("n") && !Suffix.consumeInteger(10, N) &&
             Suffix.consume_front("k") && !Suffix.consumeInteger(10, K))
      Made.MultiplyAdds = M * N * K / WarpSize / (Opcode.starts_with("wg") ? WarpsInGroup : 1);
  }
  // In Volta's shape, each quarter of a warp makes a product of its own.
  constexpr int64_t Quarters = 4;
  if (Opcode.contains(".m8n8k4.") && Made.Factor.Bytes == 2)
    Made.MultiplyAdds *= Quarters;
  return Made;
}

std::optional<Effects> effectsOf(const GCCAsmStmt &Source, llvm::StringRef Text) {
  Effects All;
  bool Jumps = false;
  for (llvm::StringRef Line : llvm::split(Text, ';')) {
    Line = Line.ltrim(" \t\r\n{}");
    const bool Guarded = Line.starts_with("@");
    if (Guarded)
      Line = Line.drop_until(isWhitespace).ltrim();
    const llvm::StringRef Opcode = Line.take_until(isWhitespace), Name = Opcode.split('.').first;
    if (Name.empty()) // A declaration.
      continue;
    if (isOneOf(Name, "call exit ret trap tex tld4 suld sust sured"))
      return std::nullopt;
    All.Name = Name;
    Jumps |= Name == "bra" || Name.ends_with(":");
    if (const std::optional<Product> Multiplied = productOf(Opcode))
      All.Products.push_back(*Multiplied);
    else if (isOneOf(Name, "bar barrier mbarrier"))
      All.Collective = ir::SyncScope::Group;
    else if (!All.Collective && isOneOf(Name, "shfl vote match redux activemask wmma wgmma "
                                              "ldmatrix stmatrix movmatrix elect"))
      All.Collective = ir::SyncScope::SubGroup;
    const bool HasAddress = Line.contains('[');
    // A special register is named by a word, and an operand by a number.
    All.Varies |= HasAddress ||
                  llvm::any_of(llvm::drop_begin(llvm::split(Line, '%')), [](llvm::StringRef After) {
                    return !After.empty() && isLetter(After.front());
                  });
    if (!HasAddress || Name.starts_with("prefetch") ||
        (Opcode.contains(".shared") && !Opcode.contains(".global")))
      continue;
    const std::optional<Access> Made = Guarded ? std::nullopt : accessOf(Source, Opcode, Line);
    if (!Made)
      return std::nullopt;
    All.Accesses.push_back(*Made);
  }
  return Jumps && !All.Accesses.empty() ? std::nullopt : std::optional(All);
}

/// Adds what \p Made reads to \p Inputs.
void lowerAccess(Lowering &Lowerer, const Access &Made, std::vector<Value> &Inputs) {
  const Value Place = bytesAfter(Inputs[Made.Input], ir::integer(Made.Offset));
  auto Lower = [&] {
    if (Made.Reads)
      Inputs.push_back(Lowerer.save(ir::load(Place, Made.Ty, Lowerer.Here)));
    if (Made.Writes)
      Lowerer.assign(Place, ir::derived("combine", Made.Ty, Inputs));
  };
  Made.Reads &&Made.Writes ? Lowerer.atomically(Lower) : Lower();
}

} // namespace

bool lowerAssembly(Lowering &Lowerer, const Stmt &Source) {
  const auto *Assembly = dyn_cast<GCCAsmStmt>(&Source);
  const FunctionDecl *Function = Lowerer.definition();
  if (!Assembly || !Function || Assembly->isAsmGoto() || Lowerer.context().getLangOpts().HIP ||
      (!Function->hasAttr<CUDADeviceAttr>() && !Function->hasAttr<CUDAGlobalAttr>()))
    return false;
  const std::string Text = Assembly->getAsmString();
  const std::optional<Effects> Does = effectsOf(*Assembly, Text);
  auto IsScalar = [&](const clang::Expr *Operand) { return Lowerer.isScalar(Operand->getType()); };
  if (!Does || !llvm::all_of(Assembly->inputs(), IsScalar) ||
      !llvm::all_of(Assembly->outputs(), IsScalar))
    return false;

  std::vector<Value> Inputs, Places;
  for (const clang::Expr *Input : Assembly->inputs())
    Inputs.push_back(Lowerer.save(Lowerer.value(Input)));
  for (const auto &[Index, Output] : llvm::enumerate(Assembly->outputs())) {
    Places.push_back(Lowerer.save(Lowerer.place(Output)));
    if (Assembly->isOutputPlusConstraint(Index))
      Inputs.push_back(
          Lowerer.save(ir::load(Places.back(), Lowerer.typeOf(Output->getType()), Lowerer.Here)));
  }
  for (const Access &Made : Does->Accesses)
    lowerAccess(Lowerer, Made, Inputs);
  for (const Product &Made : Does->Products)
    Inputs = {matrixProduct(Lowerer, Made.Factor, std::move(Inputs), Made.MultiplyAdds)};
  if (Does->Collective == ir::SyncScope::SubGroup)
    Inputs = {exchangeLanes(Lowerer, ir::IntType, std::move(Inputs), Does->Name, /*IsTree=*/false)};
  if (Does->Collective)
    Lowerer.emit(ir::StmtKind::Sync).Number = static_cast<int64_t>(*Does->Collective);
  if (Does->Collective || Does->Varies)
    Inputs.push_back(Lowerer.save(ir::unknown(ir::SizeType, "inline assembly")));
  const bool AsksForLane = Does->Name == "mov" && llvm::StringRef(Text).contains("%laneid");
  for (const auto &[Index, Place, Output] : llvm::enumerate(Places, Assembly->outputs())) {
    const ir::Type Ty = Lowerer.typeOf(Output->getType());
    // The place of the statement tells it from another with the same last instruction.
    const std::string Name =
        Does->Name + "@" + std::to_string(Lowerer.StatementOffset) + "." + std::to_string(Index);
    Lowerer.assign(Place, AsksForLane ? Lowerer.convert(threadInBlock() % ir::integer(WarpSize), Ty)
                                      : ir::derived(Name, Ty, Inputs));
  }
  return true;
}

} // namespace offload::frontend::models::cuda
