// Pointers to the host's variables, in a kernel.

#include "analyzer/evaluate/Evaluator.h"

#include "analyzer/ir/Dialects.h"

namespace offload::evaluate {

using Storage = ir::Object::Storage;

Flow HostPointers::watch(ir::Region &Marked, Time Start, Arm Body) {
  if (Kernel || Marked.OnDevice != 1 || Marked.Mark->Kind == ir::RegionKind::LibraryCall)
    return Body();
  Kernel = &Marked;
  Launched = Start;
  Flow Falls = Body();
  static const ir::MapRequest Passed{.Implicit = true, .Private = true};
  for (const ir::Object *Target : Reached.takeVector())
    Marked.Body.insert(Marked.Body.begin(), {Walk.Here, ir::Map{&Passed, {Target}}});
  Kernel = nullptr;
  return Falls;
}

void HostPointers::noteLoad(const Place &Holder, const Value &Pointer) {
  if (!Kernel ||
      (Holder.Object->Born > Launched &&
       !ir::dialectOf(Kernel->Mark->Model).ThreadsCopyArguments) ||
      Holder.Object->belongsToModel() || !Holder.Slot.empty() ||
      Holder.Object->Public->AddressSpace != ir::Space::Host)
    return;
  const auto At = Objects.only(Pointer);
  if (!At || At->Object->Born > Launched || At->Object->belongsToModel() ||
      At->Object->Public->AddressSpace != ir::Space::Host || At->Object->Public->Constant)
    return;
  // Arrays on the heap leave accesses of their own, and a directive maps what it needs itself.
  const Storage Kind = At->Object->Public->Kind;
  if ((Kind != Storage::Local && Kind != Storage::Global &&
       (Kind != Storage::Heap || At->Object->Indexed)) ||
      llvm::any_of(Kernel->Body, [](const ir::Node &Step) { return Step.as<ir::Map>(); }))
    return;
  At->Object->Quiet = false;
  Reached.insert(At->Object->Public);
}

} // namespace offload::evaluate
