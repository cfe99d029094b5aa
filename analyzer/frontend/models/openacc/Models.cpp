//===- Models.cpp - OpenACC and its runtime library -----------------------===//

#include "analyzer/frontend/Call.h"
#include "analyzer/frontend/models/openacc/Concurrency.h"

namespace offload::frontend::models::openacc {

using directives::Phase;

/// A routine that does what a clause does, to (pointer, bytes). It has an asynchronous twin.
static void addDataRoutine(Registry &Into, llvm::StringRef Name, const ir::MapRequest &Request) {
  Into.add({Name, (Name + "_async").str()}, perhapsQueued([Request](Call &Site) -> Outcome {
             if (Site.size() < 2)
               return std::nullopt;
             ir::MapRequest Named = Request;
             Named.Dynamic = true;
             Named.Wording.ElementBytes = 1;
             Site.Lowerer.map(Named, {Site.scalar(0), Site.scalar(1)});
             return Site.resultType()->isPointerType() ? Site.scalar(0) : Nothing;
           }));
}

static void addCopyRoutine(Registry &Into, llvm::StringRef Name, ir::Direction Way) {
  Into.add({Name, (Name + "_async").str()}, perhapsQueued([Way](Call &Site) -> Outcome {
             if (Site.size() < 3)
               return std::nullopt;
             Site.Lowerer.copy(Site.scalar(0), Site.scalar(1), Site.scalar(2), {}, Way);
             return Nothing;
           }));
}

void addModels(Registry &Into) {
  Into.Statements.emplace_back(lowerInQueueOrder);
  addWaits(Into);
  Into.Globals.emplace_back([](const clang::VarDecl &Variable, ir::Global &Made) {
    Made.ResidentOnDevice |= isDeclaredOnDevice(Variable);
  });

  for (const char *Name : {"acc_copyin", "acc_pcopyin", "acc_present_or_copyin"})
    addDataRoutine(Into, Name, {.To = true});
  for (const char *Name : {"acc_create", "acc_pcreate", "acc_present_or_create"})
    addDataRoutine(Into, Name, {});
  addDataRoutine(Into, "acc_copyout", {.When = Phase::Exit, .From = true});
  addDataRoutine(Into, "acc_copyout_finalize", {.When = Phase::Exit, .From = true, .Delete = true});
  addDataRoutine(Into, "acc_delete", {.When = Phase::Exit});
  addDataRoutine(Into, "acc_delete_finalize", {.When = Phase::Exit, .Delete = true});
  addDataRoutine(Into, "acc_update_device", {.When = Phase::Update, .To = true});
  addDataRoutine(Into, "acc_update_self", {.When = Phase::Update, .From = true});
  addCopyRoutine(Into, "acc_memcpy_to_device", ir::Direction::ToDevice);
  addCopyRoutine(Into, "acc_memcpy_from_device", ir::Direction::ToHost);
  addCopyRoutine(Into, "acc_memcpy_device", ir::Direction::OnDevice);

  Into.add("acc_malloc",
           [](Call &Site) { return Site.Lowerer.allocate(Site.scalar(0), ir::Space::Device); });
  Into.add("acc_free", [](Call &Site) {
    Site.Lowerer.release(Site.scalar(0));
    return Nothing;
  });
  Into.add({"acc_map_data", "acc_unmap_data"}, [](Call &Site) {
    return Site.opaque(ir::Obstacle::IndirectCall,
                       "gives host memory a device allocation of its own");
  });
  Into.add({"acc_deviceptr", "acc_hostptr"}, [](Call &Site) { return Site.scalar(0); });
  Into.add({"acc_init",
            "acc_shutdown",
            "acc_get_num_devices",
            "acc_get_device_num",
            "acc_set_device_num",
            "acc_get_device_type",
            "acc_set_device_type",
            "acc_on_device",
            "acc_is_present",
            "acc_attach",
            "acc_detach",
            "acc_attach_async",
            "acc_detach_async",
            "acc_detach_finalize",
            "acc_detach_finalize_async",
            "acc_get_property",
            "acc_get_property_string",
            "acc_get_default_async",
            "acc_init_device",
            "acc_shutdown_device"},
           [](Call &Site) { return Site.unknownResult(); });
}

} // namespace offload::frontend::models::openacc
