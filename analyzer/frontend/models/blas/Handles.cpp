#include "analyzer/frontend/models/blas/Handles.h"
#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::blas {

using ir::Value;
using namespace kernels;

static Value state(llvm::StringRef Part) { return ir::slot(ir::globalAddress("cuBLAS"), Part); }

static Outcome remember(Call &Site, Value Handle, Value Stream) {
  Site.Lowerer.assign(state("handle"), std::move(Handle));
  Site.Lowerer.assign(state("stream"), std::move(Stream));
  return Site.returning(ir::integer(0));
}

Outcome createHandle(Call &Site) {
  if (Site.size() != 1)
    return std::nullopt;
  const Value Place = Site.scalar(0), Handle = newQueue(Site.Lowerer, ir::QueueKind::Event);
  Site.Lowerer.assign(Place, Handle);
  return remember(Site, Handle, numberedQueue(ir::DefaultQueue));
}

Outcome setStream(Call &Site) {
  return Site.size() == 2 ? remember(Site, Site.scalar(0), Site.scalar(1)) : std::nullopt;
}

Model onStreamOfHandle(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) -> Outcome {
    if (Site.size() == 0 || !Site.type(0)->isPointerType())
      return std::nullopt;
    Lowering &Lowerer = Site.Lowerer;
    for (const size_t Index : llvm::seq(Site.size()))
      Site.operand(Index);
    const Value Stream = Lowerer.temporary(ir::PointerType);
    Lowerer.branch(
        isEqual(ir::load(state("handle"), ir::PointerType), Site.scalar(0)),
        [&] { Lowerer.assign(Stream, ir::load(state("stream"), ir::PointerType)); },
        [&] { Lowerer.assign(Stream, ir::unknown(ir::PointerType)); });
    Outcome Result;
    ir::Stmts Commands = Lowerer.build([&] { Result = Lower(Site); });
    enqueue(Lowerer, ir::load(Stream, ir::PointerType), std::move(Commands));
    return Result;
  };
}

} // namespace offload::frontend::models::blas
