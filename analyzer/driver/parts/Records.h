//===- Records.h - The answers of advice/, for symbolic/Packing.h ---------===//

#pragma once

#include "analyzer/advice/figures/Survey.h"
#include "analyzer/advice/plan/Plan.h"
#include "analyzer/result/Packed.h"

namespace offload {

void members(auto &Io, Binding &It) { Io(It.Value, It.Origin); }

} // namespace offload

namespace offload::advice {

void members(auto &Io, CallSite::Argument &It) { Io(It.Size, It.Number, It.NeedsSizes); }
void members(auto &Io, CallSite &It) {
  Io(It.Callee, It.Sizes, It.RegionsWithTrips, It.Overlaps, It.UsesDevice, It.Identity);
}
void members(auto &Io, RootFindings &It) { Io(It.Findings, It.Reached, It.Operations); }
void members(auto &Io, Survey &It) { Io(It.Regions, It.Findings, It.Whole); }
void members(auto &Io, StandalonePlan &It) { Io(It.Gains, It.Owners, It.WithoutMoves); }

} // namespace offload::advice
