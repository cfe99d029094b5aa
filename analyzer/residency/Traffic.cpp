//===- Traffic.cpp - Bytes that cross the link ----------------------------===//

#include "analyzer/residency/Traffic.h"

namespace offload::residency {

ArrayTraffic &ArrayTraffic::operator+=(const ArrayTraffic &More) {
  for (const auto Part : {&ArrayTraffic::BytesIn, &ArrayTraffic::BytesOut, &ArrayTraffic::CopiesIn,
                          &ArrayTraffic::CopiesOut})
    this->*Part = this->*Part + More.*Part;
  return *this;
}

void Traffic::add(const ArrayTraffic &More) {
  BytesIn = BytesIn + More.BytesIn;
  BytesOut = BytesOut + More.BytesOut;
  const auto Same =
      llvm::find_if(Arrays, [&](const ArrayTraffic &Array) { return Array.Target == More.Target; });
  if (Same == Arrays.end())
    Arrays.push_back(More);
  else
    *Same += More;
}

void Traffic::weaken(Bound To, const Remark &Reason) {
  BytesIn.weaken(To, Reason);
  BytesOut.weaken(To, Reason);
}

} // namespace offload::residency
