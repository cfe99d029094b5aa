//===- Edits.h - Changes to the source that mend a finding ----------------===//
//
// The words come from the front end (ir::MapWording). Each function gives
// nothing where the text is from a macro, or where a size cannot be spelled in
// names that are visible at the directive.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

using Form = ir::MapWording::Form;

constexpr Form formOf(bool To, bool From) {
  return static_cast<Form>((To ? Form::To : 0) | (From ? Form::From : 0));
}

/// Makes the map of \p Cause copy as \p Wanted says.
std::optional<Repair> retype(const DataOp &Cause, Form Wanted);

/// Makes the map of \p Cause name \p Part. An implicit map gets a clause, of the form \p IfNew.
std::optional<Repair> resize(const DataOp &Cause, const polyhedral::Section &Part, Form IfNew,
                             const Bindings &Sizes);

struct KeptOnDevice {
  const DataOp *Inside = nullptr; ///< One of its maps in the loop.
  Form As = Form::To;
};

/// Whether a data region for the item of \p Inside may stand before \p Loop.
bool canHoist(const DataOp &Inside, const ir::Node &Loop);
/// Puts one data region around \p Loop. canHoist() must hold for all of \p Arrays.
Repair hoist(const ir::Node &Loop, llvm::ArrayRef<KeptOnDevice> Arrays);

} // namespace offload::residency
