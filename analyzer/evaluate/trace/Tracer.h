//===- Tracer.h - Traces of a linked program, made when asked for ---------===//

#pragma once

#include "analyzer/evaluate/Evaluate.h"
#include "analyzer/ir/Trace.h"

namespace offload::evaluate {

/// The arguments must outlive the result, and that its traces. \p Given only serves forecasts.
std::unique_ptr<ir::Tracer> makeTracer(const program::Program &Linked, const Inputs &Given);

} // namespace offload::evaluate
