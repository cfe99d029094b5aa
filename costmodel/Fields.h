//===- Fields.h - The figures that a device file can give -----------------===//
//
// The one list behind the reader, the check of plausibility and the schema.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Machines.h"
#include "costmodel/Units.h"

#include "llvm/ADT/ArrayRef.h"

#include <variant>

namespace offload::costmodel {

/// Rises when a key changes its meaning or goes away.
constexpr int DeviceFormat = 1;

template <class Machine> struct TableCell {
  OperationTable Machine::*Table;
  Operation Opcode;
  Number Ty;
};

struct Field {
  std::string Key;
  Dimension Unit;
  Interval Plausible;
  std::variant<double Gpu::*, bool Gpu::*, Curve Gpu::*, TableCell<Gpu>, double Host::*,
               Curve Host::*, TableCell<Host>, double Toolchain::*, bool Toolchain::*>
      Member;
  llvm::StringRef Meaning;
  bool Optional = false;

  bool isCurve() const {
    return std::holds_alternative<Curve Gpu::*>(Member) ||
           std::holds_alternative<Curve Host::*>(Member);
  }
};

llvm::ArrayRef<Field> fieldsOf(DescriptionKind Kind);
const Field *findField(DescriptionKind Kind, llvm::StringRef Key);

/// The figures of \p About, each in its member. Machine is Gpu, Host or Toolchain.
template <class Machine> Machine toMachine(Description About);

/// The JSON Schema of device files, for editors.
std::string deviceSchema();

} // namespace offload::costmodel
