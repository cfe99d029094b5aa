// cuRAND and NCCL, and what the libraries' other calls may do.

#include "analyzer/frontend/models/gpulibs/Libraries.h"

namespace offload::frontend::models::gpulibs {

using namespace clang;
using ir::Value;

namespace {

constexpr auto Generators = std::to_array<Row>(
    {{"Generate GenerateLongLong GenerateUniform GenerateUniformDouble GenerateNormal "
      "GenerateNormalDouble GenerateLogNormal GenerateLogNormalDouble GeneratePoisson",
      "_ out[n] n"}});

constexpr auto Collectives =
    std::to_array<Row>({{"AllReduce", "in[n] out[n] n type", Work::Communicates},
                        {"Reduce", "in[n] out?[n] n type", Work::Communicates},
                        {"Broadcast", "in?[n] out[n] n type", Work::Communicates},
                        {"Bcast", "io?[n] n type", Work::Communicates},
                        {"AllGather", "in[n] out[*] n type", Work::Communicates},
                        {"ReduceScatter", "in[*] out[n] n type", Work::Communicates},
                        {"Send", "in[n] n type", Work::Communicates},
                        {"Recv", "out[n] n type", Work::Communicates}});

/// All generators but Philox reach their subsequence by products of a 160-bit state and a matrix,
/// one for each bit that is set in its number. The lanes of a warp wait for all 18 bits of a
/// typical grid.
void skipAhead(Call &Site, QualType State) {
  constexpr int64_t Subsequence = 1, StateBits = 160, Products = 18;
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() < 4 || className(State).contains_insensitive("philox") ||
      !Site.type(Subsequence)->isIntegerType() || !Site.expression(Subsequence) ||
      Site.expression(Subsequence)->isEvaluatable(Lowerer.context()))
    return;
  const ir::Type Ty = Lowerer.typeOf(Lowerer.context().FloatTy);
  Lowerer.countedLoop(ir::integer(Products * StateBits), [&](const Value &) {
    Lowerer.emit(ir::StmtKind::Evaluate,
                 ir::operands(ir::math("skipahead", Ty, {ir::unknown(Ty)}, Site.Where)));
  });
}

/// A thread's generator: curand_init(..., &state) sets the state, and each draw changes it.
Outcome useState(Call &Site) {
  const bool Starts = Site.name().ends_with("_init");
  const auto Index = findArgument(Site, [](QualType Ty) {
    return Ty->isPointerType() && Ty->getPointeeType()->isRecordType();
  });
  if (!Index)
    return std::nullopt;
  Lowering &Lowerer = Site.Lowerer;
  const Value State = Site.scalar(*Index),
              Bytes = Lowerer.sizeOf(Site.type(*Index)->getPointeeType());
  if (Starts)
    skipAhead(Site, Site.type(*Index)->getPointeeType());
  else
    Lowerer.read(State, Bytes);
  Lowerer.fill(State, Bytes, ir::unknown(ir::IntType));
  if (!Lowerer.isScalar(Site.resultType()))
    return Site.unknownResult();
  return ir::math(Site.name(), Lowerer.typeOf(Site.resultType()), {Site.unknownResult()},
                  Site.Where);
}

/// A call of one of the C libraries that has no model. It succeeds, like the others.
Outcome otherCall(Call &Site) {
  const EnumDecl *Status = Site.resultType()->getAsEnumDecl();
  const llvm::StringRef Name = Site.name();
  static constexpr std::array<llvm::StringRef, 6> Prefixes{"cu",   "hip", "nccl",
                                                           "rccl", "roc", "nvml"};
  if (!Status || Site.hasSelf() || Site.Callee->hasBody() ||
      llvm::none_of(Prefixes, [&](llvm::StringRef Prefix) { return Name.starts_with(Prefix); }))
    return std::nullopt;
  const std::string Result = apiName(*Status);
  if (!llvm::StringRef(Result).contains_insensitive("status") &&
      !llvm::StringRef(Result).contains_insensitive("result") &&
      !llvm::StringRef(Result).contains_insensitive("error"))
    return std::nullopt;
  static constexpr std::array<llvm::StringRef, 13> Harmless{
      "Create",  "Destroy",    "SetStream", "GetVersion", "Attribute", "Propert", "Descriptor",
      "Version", "bufferSize", "Mode",      "Seed",       "Comm",      "Group"};
  if (llvm::any_of(Harmless, [&](llvm::StringRef Word) { return Name.contains(Word); }))
    Site.opaque(ir::Obstacle::HostLibrary, "calls '" + Name + "'");
  else
    Site.opaque(ir::Obstacle::Unsupported, "calls '" + Name + "', which is not modelled");
  return Site.returning(ir::integer(0));
}

} // namespace

void addModels(Registry &Into) {
  addCub(Into);
  addFft(Into);
  addSparse(Into);
  addRows(Into, "curand", {"curand", "hiprand"}, Generators);
  addEach(Into, {"curand", "hiprand"},
          " 4 _init _uniform _uniform4 _uniform_double _uniform2_double _normal _normal2 _normal4 "
          "_normal_double _normal2_double _log_normal _log_normal_double _poisson",
          useState);
  addRows(Into, "nccl", {"nccl"}, Collectives);
  Into.Fallbacks.emplace_back(otherCall);
}

} // namespace offload::frontend::models::gpulibs
