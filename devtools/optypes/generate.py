"""`python -m devtools.optypes.generate PYTHON...`: write the schema of op types from real Paddle's own declarations.

Give the interpreters of Paddle 1.8.5, 2.6.2 and 3.3.1, in that order. The last needs `g++`.
"""

from __future__ import annotations

import argparse
import ast
import copy
import json
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import oracle
from ..public import ROOT
from . import corrections, facts

Json: TypeAlias = dict[str, Any]

FOLDER = ROOT / "paddle_compat" / "_optypes"
_GRADIENT = re.compile(r"_grad\d?(_|$)")
_ATTRIBUTE_TYPES = """int float str ints floats strs bool bools block long blocks longs doubles var vars double scalar
    scalars""".split()
_CPP_KINDS = {
    "int": "int", "int64_t": "long", "size_t": "long", "float": "float", "double": "double", "bool": "bool",
    "string": "str", "Scalar": "scalar", "IntArray": "int_array", "DataType": "dtype", "Place": "place",
    "DataLayout": "str", "Backend": "str", "Tensor": "tensor", "Value": "tensor", "Int32": "int", "Int64": "long",
    "Float": "float", "Double": "double", "Bool": "bool", "Str": "str",
}  # fmt: skip
_DTYPES = {
    "float": "float32", "double": "float64", "int": "int32", "complex<float>": "complex64",
    "complex<double>": "complex128",
}  # fmt: skip


def _compact(**items: Any) -> Json:
    """Without what is absent or false. A default is kept, whatever it is."""
    return {key: value for key, value in items.items() if value or (key == "default" and value is not None)}


def _dtypes(names: Iterable[str]) -> str:
    bare = (name.rpartition("::")[2] for name in names)
    return " ".join(sorted({_DTYPES.get(name, name.removesuffix("_t")) for name in bare}))


def _shortest(value: Any) -> Any:
    """A float32 with the digits that it was written with."""
    if isinstance(value, list):
        return [_shortest(item) for item in value]
    return float(str(np.float32(value))) if isinstance(value, float) and np.float32(value) == value else value


def _refusal(name: str, has_kernel: bool) -> str | None:
    for reason, pattern in corrections.REFUSALS.items():
        if re.fullmatch(pattern, name, re.VERBOSE):
            return reason
    has_kernel = has_kernel and not re.fullmatch(corrections.RAISES_ON_CPU, name, re.VERBOSE)
    is_known = re.fullmatch(f"{corrections.NEEDS_NO_KERNEL}|{corrections.DOCUMENTED}", name, re.VERBOSE)
    return None if has_kernel or is_known else corrections.NO_KERNEL


def _proto_fields(proto: Json) -> dict[str, list[Json]]:
    def slot(one: Json) -> Json:
        flags = {"optional": one["dispensable"], "intermediate": one.get("intermediate")}
        return _compact(name=one["name"], kind="tensors" if one["duplicable"] else "tensor", **flags)

    def attribute(name: str, kind: str, default: Any, is_marked: bool) -> Json:
        is_hint = (is_marked or name in corrections.HINTS) and not re.fullmatch(corrections.NOT_HINTS, name)
        return _compact(name=name, kind=kind, default=_shortest(default), hint=is_hint)

    def kind_of(value: Any) -> str:
        return f"{kind_of(value[0]) if value else 'int'}s" if isinstance(value, list) else type(value).__name__

    declared = {one["name"]: one for one in proto["attributes"]}
    attributes = [
        attribute(name, _ATTRIBUTE_TYPES[one["type"]], proto["defaults"].get(name), one["extra"] or one["quant"])
        for name, one in declared.items()
        if name not in corrections.BOOKKEEPING
    ]
    attributes += [
        attribute(name, kind_of(value), value, True)
        for name, value in sorted(proto["extras"].items())
        if name not in declared
    ]
    return {
        "inputs": [*map(slot, proto["inputs"])],
        "attributes": attributes,
        "outputs": [*map(slot, proto["outputs"])],
    }


def _merged(by_release: dict[str, list[Json]]) -> list[Json]:
    """The fields of all releases, newest first. One that differs or is missing in some says which it belongs to."""
    hints = {field["name"] for fields in by_release.values() for field in fields if field.get("hint")}
    lists = {field["name"] for fields in by_release.values() for field in fields if field["kind"] == "tensors"}
    owners: dict[str, list[str]] = {}
    for release, fields in reversed(by_release.items()):
        for field in fields:
            shared = _compact(hint=field["name"] in hints, kind=field["name"] in lists and "tensors")
            owners.setdefault(json.dumps(field | shared), []).insert(0, release)
    return [json.loads(field) | _compact(releases=len(own) < len(by_release) and own) for field, own in owners.items()]


def _bindings(releases: Sequence[Json], module: str, name: str) -> dict[str, tuple[list[str], list[str]]]:
    """The arguments and results of a function of `_C_ops` or `_legacy_C_ops`, in each release that has it."""
    found = {one["release"]: one.get(module, {}).get(name, (None, None)) for one in releases}
    return {release: binding for release, binding in found.items() if binding[0] is not None}


def program_desc_rows(releases: Sequence[Json]) -> dict[str, Json]:
    """A row for each ProgramDesc type of any release."""
    rows = {}
    for name in sorted({name for one in releases for name in one["protos"] if not _GRADIENT.search(name)}):
        protos = {one["release"]: one["protos"][name] for one in releases if name in one["protos"]}
        fields = {release: _proto_fields(proto) for release, proto in protos.items()}
        parts = {
            part: _merged({key: one[part] for key, one in fields.items()})
            for part in _proto_fields(protos[max(protos)])
        }
        bindings = _bindings(releases, "legacy_c_ops", name)
        dtypes = {release: _dtypes(proto["dtypes"]) for release, proto in protos.items() if proto["dtypes"]}
        rows[name] = _compact(
            releases=list(protos),
            **parts,
            lists_override=name in corrections.LIST_OVERRIDES_TENSOR,
            dtypes=dtypes,
            c_arguments={release: arguments for release, (arguments, _) in bindings.items()},
            c_results={release: results for release, (_, results) in bindings.items()},
            refusal=_refusal(name, bool(dtypes)),
        )
    copies = {name: copy.deepcopy(rows[like]) for name, like in corrections.ONLY_IN_GPU_BUILDS.items()}
    return dict(sorted((copies | rows).items()))


def _cpp_kind(declared: str) -> str:
    words = [word.removesuffix("Attribute") for word in re.findall(r"\w+", declared)]
    item = (
        "tensor"
        if re.search(r"Tensor|SelectedRows", declared)
        else next(_CPP_KINDS[word] for word in words if word in _CPP_KINDS)
    )
    return item + "s" * bool({"vector", "Array", "VectorType"} & set(words))


def _cpp_value(text: str) -> Any:
    if found := re.search(r"DataType::(\w+)", text):
        return "undefined" if found[1] == "UNDEFINED" else found[1].lower()
    text = re.sub(r"(?<=[\d.])f\b", "", text).replace("{", "[").replace("}", "]")
    text = re.sub(r"\b(true|false)\b", lambda found: found[1].title(), text) if '"' not in text else text
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        return None  # A place, or a C++ expression.


def _cpp_parameters(signature: str) -> list[Json]:
    fields = []
    for parameter in re.findall(r"""(?:<[^<>]*(?:<[^<>]*>[^<>]*)*>|\{.*?\}|".*?"|\(.*?\)|[^,])+""", signature):
        declaration, _, default = map(str.strip, parameter.partition("="))
        declared, _, name = declaration.rpartition(" ")
        if name not in ("predefined_out", "attributes"):
            kind = _cpp_kind(declared)
            value = _cpp_value(default) if default and kind != "place" else None
            fields.append(_compact(name=name, kind=kind, default=value, optional="optional" in declared))
    return fields


def _pir_row(op: Json, function: list[Json]) -> Json:
    built = {one["name"]: one for signature in op["builder"] for one in _cpp_parameters(signature)}
    called = {one["name"]: one for one in function}
    row: Json = {"inputs": [], "attributes": [], "outputs": [], "inplace": {}}
    for what, name, *cells in op["rows"]:
        default = built.get(name, {}).get("default", called.get(name, {}).get("default"))
        if what == "inplace":
            row["inplace"][name] = cells[0]
        elif what == "output":
            flags = {"optional": cells[1] == "1", "intermediate": cells[2] == "1"}
            row["outputs"].append(_compact(name=name, kind=_cpp_kind(cells[0]), **flags))
        elif what == "input" and cells[2] == "0":
            row["inputs"].append(_compact(name=name, kind=_cpp_kind(cells[0]), optional=cells[1] == "1"))
        elif what == "input":
            kind = built.get(name, {}).get("kind", "longs" if "IntArray" in cells[0] else "long")
            row["attributes"].append(_compact(name=name, kind=kind, default=default, operand=True))
        elif what == "attribute":
            kind = _cpp_kind(cells[0])
            row["attributes"].append(_compact(name=name, kind=kind, default=default, hint=kind == "place"))
    order = [*built, *called, *(one["name"] for one in row["attributes"])]
    row["attributes"].sort(key=lambda one: order.index(one["name"]))
    return row


def _eager_row(arguments: list[Json], returned: str, names: list[str] | None) -> Json:
    """The row of a function of `_C_ops` that no saved program holds."""
    kinds = ["tensors" if "vector" in one else "tensor" for one in re.findall(r"(?:vector<)?Tensor", returned)]
    return {
        "inputs": [one for one in arguments if one["kind"].startswith("tensor")],
        "attributes": [
            one | _compact(hint=one["kind"] == "place") for one in arguments if not one["kind"].startswith("tensor")
        ],
        "outputs": [{"name": name, "kind": kind} for name, kind in zip(names or ["out"], kinds)],
    }


def _aligned(given: list[str], names: list[str]) -> list[str]:
    """A binding's parameters under the names of the row. One that was renamed is known by its position."""
    spare = iter(name for name in names if name not in given)
    is_renamed = len(given) == len(names)
    return [name if name in names or not is_renamed else next(spare) for name in given]


def pir_rows(releases: Sequence[Json]) -> dict[str, Json]:
    """A row for each PIR type, and for each function of `_C_ops` that is none."""
    newest = releases[-1]
    pir, rows = newest["pir"], {}
    functions = {name: _cpp_parameters(arguments) for name, (_, arguments) in pir["functions"].items()}
    # Kernels are listed under ProgramDesc's names.
    old_names = {row[2]: row[1] for row in sorted(pir["spellings"]) if row[0] == "type"}
    for name in sorted({*pir["ops"], *(newest["c_ops"].keys() & functions.keys())}):
        if _GRADIENT.search(name) or re.search(r"_(sp|sr)(_|$)", name):
            continue
        if name in pir["ops"]:
            row, kernel = _pir_row(pir["ops"][name], functions.get(name, [])), pir["ops"][name]["rows"][-1][1]
        else:
            row, kernel = _eager_row(functions[name], pir["functions"][name][0], newest["c_ops"][name][1]), name
        names = [one["name"] for one in row["inputs"] + row["attributes"]]
        plain = rows.get(name.removesuffix("_"))
        if plain and len(row["inputs"]) == len(plain.get("inputs", ())):
            plain["twin_inplace"] = row.get("inplace", {row["outputs"][0]["name"]: names[0]})
            continue
        # Paddle reports the sparse or string op where one has the same name, so the header is asked where there is one.
        is_shadowed = {f"sparse_{name}", f"strings_{name}"} & newest["c_ops"].keys()
        bindings = {} if is_shadowed else {key: one[0] for key, one in _bindings(releases, "c_ops", name).items()}
        bindings[newest["release"]] = [one["name"] for one in functions.get(name, ())] or names
        bindings = {release: _aligned(own, names) for release, own in bindings.items()}
        dtypes = _dtypes(pir["dtypes"].get(old_names.get(name, kernel)) or pir["dtypes"].get(kernel, ()))
        rows[name] = _compact(
            releases=[newest["release"]] * (name in pir["ops"]),
            **row,
            dtypes=dtypes and {newest["release"]: dtypes},
            c_arguments={release: own for release, own in bindings.items() if own != names},
            refusal=_refusal(name, bool(dtypes)),
        )
    return rows


def _required(fields: list[Json], taken: Collection[str]) -> list[str]:
    """The tensors that an op must have, but for those that are taken."""
    slots = (one for one in fields if one["kind"].startswith("tensor") and one["name"] not in taken)
    return list(dict.fromkeys(one["name"] for one in slots if not (one.get("optional") or one.get("intermediate"))))


def _matched(own: list[Json], others: list[Json], stated: dict[str, str]) -> dict[str, str]:
    """The other vocabulary's name for each field: the one that is stated, or else the one that is spelt alike."""

    def bare(name: str) -> str:
        return name.lower().replace("_", "")

    found = {}
    for field in own:
        name, is_slot = field["name"], field["kind"].startswith("tensor")
        # A slot such as ShapeTensorList gives an attribute's value at run time.
        stems = [bare(name), *[re.sub(r"tensor(list)?$", "", bare(name))] * is_slot]
        fitting = [one["name"] for one in others if is_slot or not one["kind"].startswith("tensor")]
        alike = [other for stem in stems for other in fitting if bare(other) == stem]
        if stated.get(name) in fitting or alike:
            found[name] = stated[name] if stated.get(name) in fitting else alike[0]
    left, free = _required(own, found), _required(others, found.values())
    return found | (dict(zip(left, free)) if len(left) == len(free) else {})


def pair_up(program_desc: dict[str, Json], pir: dict[str, Json], spellings: list[list[str]]) -> None:
    """Say in the rows which types are one op in the two vocabularies, and how their names correspond."""
    renamed = {row[1]: row[2] for row in spellings if row[0] == "type"}
    stated: dict[str, dict[str, str]] = {}
    for _, op_type, parameter, name in sorted(row for row in spellings if row[0] != "type"):
        stated.setdefault(op_type, {})[name] = parameter
    pairs = list(corrections.PAIRS)
    for name in sorted(program_desc.keys() - corrections.NAMESAKES):
        options = [one for one in (renamed.get(name, name), f"{name}_", name) if one in pir]
        pairs += [(name, options[0], {})] if options else []
    for name, pir_name, more in pairs:
        if (row := program_desc.get(name)) and pir_name not in row.setdefault("pir", {}):
            other, known = pir[pir_name], stated.get(name, {}) | more
            arguments = [[*one.get("inputs", ()), *one.get("attributes", ())] for one in (row, other)]
            row["pir"][pir_name] = {
                "arguments": _matched(*arguments, known),
                "outputs": _matched(row.get("outputs", []), other.get("outputs", []), known),
            }
            other.setdefault("program_desc", []).append(name)
    for pir_name, other in pir.items():
        if "program_desc" in other:  # The newest spelling comes first: matmul_v2, and then matmul.
            own = [name for name in other["program_desc"] if renamed.get(name, name) == pir_name]
            other["program_desc"].sort(key=lambda name: (name not in own, not name.endswith("2"), len(name)))


def render(rows: dict[str, Json]) -> str:
    """JSON with one op type to a line, so that a search finds it whole."""
    lines = (f"{json.dumps(name)}:{json.dumps(row, separators=(',', ':'))}" for name, row in rows.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def main() -> None:
    """Write both files."""
    parser = argparse.ArgumentParser(prog="python -m devtools.optypes.generate", description=__doc__)
    parser.add_argument("pythons", nargs="+", type=oracle.interpreter, metavar="PYTHON")
    releases = [oracle.ask(python, facts, ["op types"])[0] for python in parser.parse_args().pythons]
    program_desc, pir = program_desc_rows(releases), pir_rows(releases)
    pair_up(program_desc, pir, releases[-1]["pir"]["spellings"])
    for name, rows in (("program_desc", program_desc), ("pir", pir)):
        (FOLDER / f"{name}.json").write_text(render(rows), encoding="utf-8")
        print(f"{name}.json: {len(rows)} op types")


if __name__ == "__main__":
    main()
