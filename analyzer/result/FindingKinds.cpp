//===- FindingKinds.cpp - The names of findings, and what they mean -------===//

#include "analyzer/result/FindingKinds.h"

namespace offload::result {

using enum FindingKind::Group;

static constexpr FindingKind Kinds[] = {
    {"unneeded-copy-in", Waste, Severity::Warning,
     "Data is copied to the device but not read there",
     "The device reads none of the old values, and writes every byte that is copied back. Copy the "
     "array back only, or just allocate it on the device."},
    {"unneeded-copy-out", Waste, Severity::Warning, "Data is copied back but was never changed",
     "The device never writes the array, so the host already has these values. Copy it to the "
     "device only."},
    {"oversized-section", Waste, Severity::Warning, "More of an array is copied than is used",
     "The copied section is larger than the part that the device touches. Copy only that part."},
    {"transfer-in-loop", Waste, Severity::Warning, "A loop copies the same data on every trip",
     "The data does not change on the host between trips. Keep it on the device with a data region "
     "around the loop."},
    {"round-trip", Waste, Severity::Warning, "Data goes back to the host and straight out again",
     "The host does not touch the data between the two copies. Keep it on the device with one data "
     "region around both kernels."},
    {"section-too-small", Defect, Severity::Error,
     "The device touches elements that are not mapped",
     "The region reads or writes outside the mapped section, which gives wrong results or a crash "
     "on a device with its own memory. Widen the section."},
    {"missing-copy-in", Defect, Severity::Error, "The device reads data that it does not have",
     "The values were never copied to the device, or the host changed them afterwards. Copy them "
     "in, or update them before the region."},
    {"missing-copy-out", Defect, Severity::Error, "The host reads data that was never copied back",
     "The device wrote these values, so the host's are stale. Copy them back before the host reads "
     "them."},
    {"unmapped-pointer", Defect, Severity::Error, "The device follows a pointer to host memory",
     "The data behind the pointer is not on the device. Map the section that the region uses."},
    {"uncoalesced-access", Performance, Severity::Remark,
     "Neighbouring threads touch memory that lies far apart",
     "Most of each memory transaction is wasted. Reorder the loops or the array so that "
     "neighbouring threads touch neighbouring elements."},
    {"too-few-threads", Performance, Severity::Remark, "The kernel cannot fill the device",
     "There are fewer parallel iterations than the device needs to hide its latency. Collapse "
     "nested loops, or give each launch more work."},
    {"small-launch", Performance, Severity::Remark, "Launching takes longer than the work",
     "The kernel ends sooner than it can be started. Merge it with its neighbours, or give each "
     "launch more work."},
    {"weak-fp64", Performance, Severity::Remark,
     "The device is slow in double precision or lacks it",
     "Use float where the accuracy allows, literals and maths calls included, or choose a device "
     "that is strong in FP64."},
    {"exceeds-device-memory", Performance, Severity::Warning, "The data does not fit the device",
     "The region needs more memory than the device has. Work on the data in pieces, or choose a "
     "larger device."},
};

llvm::ArrayRef<FindingKind> findingKinds() { return Kinds; }

const FindingKind *findingKind(llvm::StringRef Name) {
  const auto *Found = llvm::find_if(Kinds, [&](const FindingKind &K) { return K.Name == Name; });
  return Found == std::end(Kinds) ? nullptr : Found;
}

} // namespace offload::result
