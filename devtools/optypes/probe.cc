// Prints what Paddle 3's binary holds of ops.yaml and op_compat.yaml, which its Python does not show.
// `facts.py` compiles this against the wheel's own headers and loads it beside the wheel's library.

#include <sstream>
#include <tuple>

#include "paddle/fluid/ir_adaptor/translator/op_compat_info.h"
#include "paddle/fluid/pir/dialect/operator/utils/op_yaml_info_util.h"

using namespace paddle::dialect;
using OpInfo = std::tuple<std::vector<OpInputInfo>, std::vector<OpAttributeInfo>, std::vector<OpOutputInfo>,
                          OpRunTimeInfo, std::string>;

static std::string text;

template <typename... Cells>
static void add_row(const Cells&... cells) {
  std::ostringstream row;
  ((row << cells << '\t'), ...);
  text += row.str() + '\n';
}

extern "C" const char* describe_op(OpInfo (*get_op_info)()) {
  auto [inputs, attributes, outputs, run_time, name] = get_op_info();
  text.clear();
  for (auto& one : inputs) add_row("input", one.name, one.type_name, one.optional, one.is_mutable_attribute);
  for (auto& one : attributes) add_row("attribute", one.name, one.type_name, one.data_type);
  for (auto& one : outputs) add_row("output", one.name, one.type_name, one.optional, one.intermediate);
  for (auto& [output, input] : run_time.inplace) add_row("inplace", output, input);
  add_row("kernel", run_time.kernel_func);
  return text.c_str();
}

extern "C" const char* describe_spellings() {
  auto& names = paddle::translator::OpNameNormalizer::instance();
  text.clear();
  for (auto& [type, pir_type] : names.GetOpNameMappings()) add_row("type", type, pir_type);
  for (auto& [type, arguments] : names.GetOpArgNameMappings())
    for (auto& [parameter, name] : arguments) add_row("argument", type, parameter, name);
  for (auto& [type, attributes] : names.GetOpMutableAttributeInfos())
    for (auto& [parameter, slots] : attributes)
      for (auto& slot : slots) add_row("slot", type, parameter, slot);
  return text.c_str();
}
