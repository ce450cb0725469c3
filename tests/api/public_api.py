"""Lists what a crate's public API promises, one line a promise, from rustdoc's JSON.

    public_api.py DOCS.json             prints the promises
    public_api.py DOCS.json LISTING     fails if a promise of that listing is no longer kept

A change breaks a program exactly when it changes or removes a line. So a type that users may match
or build in full has all its members on one line, while one that may grow has a line for each.
Hidden items are not in the JSON, and promise nothing.
"""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Json = Any

STANDARD_CRATES = {"std", "core", "alloc"}

# Marks a type of the crate that a program cannot name.
HIDDEN = "hidden::"

# The compiler implements these by itself, and a program cannot name them.
UNSTABLE_TRAITS = {"std::Freeze", "std::StructuralPartialEq", "std::TrivialClone", "std::UnsafeUnpin"}


def variant_of(tagged: Json) -> tuple[str, Json]:
    """The name and the content of one of rustdoc's enums."""
    if isinstance(tagged, str):
        return tagged, None
    ((name, content),) = tagged.items()
    return name, content


def angled(parts: Iterable[str]) -> str:
    text = ", ".join(parts)
    return f"<{text}>" if text else ""


class Crate:
    def __init__(self, docs: Json) -> None:
        self.docs = docs
        self.exports = list(self.exports_of(self.item(docs["root"]), ""))
        self.exported_ids = {item["id"] for _, item in self.exports}

    def promises(self) -> list[str]:
        lines = {line for name, item in self.exports for line in self.of_item(item, name)}
        return sorted(line for line in lines if not (line.startswith("impl") and HIDDEN in line))

    def item(self, number: int) -> Json:
        return self.docs["index"][str(number)]

    def exports_of(self, module: Json, prefix: str) -> Iterator[tuple[str, Json]]:
        """Each item that a program can name, with that name."""
        for entry in map(self.item, module["inner"]["module"]["items"]):
            use = entry["inner"].get("use")
            name = prefix + (use or entry)["name"]
            item = self.docs["index"].get(str(use["id"]), entry) if use else entry
            if "module" in item["inner"]:
                yield from self.exports_of(item, prefix if use and use["is_glob"] else f"{name}::")
            else:
                yield name, item

    def of_item(self, item: Json, name: str) -> Iterator[str]:
        kind, content = variant_of(item["inner"])
        match kind:
            case "struct":
                yield from self.of_fields(item, f"struct {name}{self.generics(content['generics'])}")
                yield from self.of_impls(content["impls"], name)
            case "enum":
                yield from self.of_enum(item, name)
                yield from self.of_impls(content["impls"], name)
            case "function":
                signature = f"fn {name}{self.signature(content)}"
                yield f"unsafe {signature}" if content["header"]["is_unsafe"] else signature
                if content["header"]["is_const"]:
                    yield f"const {signature}"
            case "constant" | "assoc_const" | "static":
                yield f"{'static' if kind == 'static' else 'const'} {name}: {self.type(content['type'])}"
            case "type_alias":
                yield f"type {name}{self.generics(content['generics'])} = {self.type(content['type'])}"
            case "trait":
                yield from self.of_trait(content, name)
            case _:
                yield f"{kind} {name}"

    def of_trait(self, trait: Json, name: str) -> Iterator[str]:
        members = [self.item(number) for number in trait["items"]]
        required = [each["name"] for each in members if not each["inner"].get("function", {}).get("has_body")]
        yield f"trait {name}: {self.bounds(trait['bounds'])} requires {sorted(required)}"
        for member in members:
            yield from self.of_item(member, f"{name}::{member['name']}")

    def of_enum(self, item: Json, name: str) -> Iterator[str]:
        enum = item["inner"]["enum"]
        variants = [self.item(number) for number in enum["variants"]]
        yield f"enum {name}{self.generics(enum['generics'])}"
        if "non_exhaustive" not in item["attrs"] and not enum["has_stripped_variants"]:
            yield f"enum {name} is exactly {', '.join(variant['name'] for variant in variants)}"
        for variant in variants:
            yield from self.of_fields(variant, f"variant {name}::{variant['name']}")

    def of_fields(self, item: Json, title: str) -> Iterator[str]:
        """For a struct or a variant."""
        _, shape = variant_of(variant_of(item["inner"])[1]["kind"])
        numbers = shape["fields"] if isinstance(shape, dict) else shape or []
        has_private = None in numbers or (isinstance(shape, dict) and shape["has_stripped_fields"])
        fields = [self.item(number) for number in numbers if number is not None]
        yield title
        for field in fields:
            yield f"{title} has {field['name']}: {self.type(field['inner']['struct_field'])}"
        if "non_exhaustive" not in item["attrs"] and not has_private:
            yield f"{title} is exactly {{{', '.join(sorted(field['name'] for field in fields))}}}"

    def of_impls(self, numbers: list[int], name: str) -> Iterator[str]:
        for impl in (self.item(number)["inner"]["impl"] for number in numbers):
            members = [self.item(number) for number in impl["items"]]
            if impl["trait"] is None:
                for member in members:
                    yield from self.of_item(member, f"{name}::{member['name']}")
            elif impl["blanket_impl"] is None and not impl["is_negative"]:
                trait = self.path(impl["trait"])
                if trait in UNSTABLE_TRAITS:
                    continue
                title = f"impl {trait} for {self.type(impl['for'])}"
                yield title
                for member in members:
                    if associated := member["inner"].get("assoc_type"):
                        yield f"{title} has {member['name']} = {self.type(associated['type'])}"

    def signature(self, function: Json) -> str:
        inputs = [
            ("self: " if name == "self" else "") + self.type(kind) for name, kind in function["sig"]["inputs"]
        ]
        output = function["sig"]["output"]
        result = f" -> {self.type(output)}" if output else ""
        return f"{self.generics(function['generics'])}({', '.join(inputs)}){result}"

    def generics(self, generics: Json) -> str:
        parts = []
        for parameter in generics["params"]:
            kind, content = variant_of(parameter["kind"])
            if kind != "type":
                parts.append(parameter["name"])
            elif not content["is_synthetic"]:
                bounds = f": {self.bounds(content['bounds'])}" if content["bounds"] else ""
                default = f" = {self.type(content['default'])}" if content["default"] else ""
                parts.append(parameter["name"] + bounds + default)
        for predicate in generics["where_predicates"]:
            if bound := predicate.get("bound_predicate"):
                parts.append(f"where {self.type(bound['type'])}: {self.bounds(bound['bounds'])}")
        return angled(parts)

    def bounds(self, bounds: list[Json]) -> str:
        # `use<>` only lets a result outlive more, so it is left out.
        traits = [self.path(bound["trait_bound"]["trait"]) for bound in bounds if "trait_bound" in bound]
        return " + ".join(sorted(traits) + [bound["outlives"] for bound in bounds if "outlives" in bound])

    def type(self, tagged: Json) -> str:
        kind, content = variant_of(tagged)
        match kind:
            case "primitive" | "generic":
                return str(content)
            case "resolved_path":
                return self.path(content)
            case "borrowed_ref":
                lifetime = "'static " if content["lifetime"] == "'static" else ""
                return f"&{lifetime}{'mut ' if content['is_mutable'] else ''}{self.type(content['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, content))})"
            case "slice":
                return f"[{self.type(content)}]"
            case "array":
                return f"[{self.type(content['type'])}; {content['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(content)}"
            case "dyn_trait":
                return "dyn " + " + ".join(sorted(self.path(each["trait"]) for each in content["traits"]))
            case "qualified_path":
                return f"{self.type(content['self_type'])}::{content['name']}"
            case "function_pointer":
                return "fn" + self.signature(content | {"generics": {"params": [], "where_predicates": []}})
        raise ValueError(f"cannot list a type of the kind {kind}")

    def path(self, path: Json) -> str:
        """By its crate and its name alone, since it may move between private modules."""
        known = self.docs["paths"].get(str(path["id"]))
        name: str
        if known is None:
            name = HIDDEN + path["path"].split("::")[-1]
        elif known["crate_id"] == 0:
            name = ("" if path["id"] in self.exported_ids else HIDDEN) + known["path"][-1]
        else:
            crate = known["path"][0]
            name = f"{'std' if crate in STANDARD_CRATES else crate}::{known['path'][-1]}"
        arguments = self.arguments(path["args"])
        # A crate's own `Result` is the standard one with its own `Error`.
        if name == "Result":
            return f"std::Result{angled([*arguments, 'Error'][:2])}"
        return name + angled(arguments)

    def arguments(self, tagged: Json) -> list[str]:
        if tagged is None:
            return []
        kind, content = variant_of(tagged)
        if kind == "parenthesized":
            output = content["output"] or {"tuple": []}
            return [self.type({"tuple": content["inputs"]}), self.type(output)]
        types = [self.type(argument["type"]) for argument in content["args"] if "type" in argument]
        for constraint in content["constraints"]:
            relation, bound = variant_of(constraint["binding"])
            meaning = self.type(bound["type"]) if relation == "equality" else self.bounds(bound)
            types.append(f"{constraint['name']} = {meaning}")
        return types


def promises_of(docs: Path) -> list[str]:
    return Crate(json.loads(docs.read_text(encoding="utf-8"))).promises()


def broken(released: list[str], current: list[str]) -> list[str]:
    return sorted(set(released) - set(current))


def main(docs: str, listing: str | None = None) -> int:
    current = promises_of(Path(docs))
    if listing is None:
        print("\n".join(current))
        return 0
    released = Path(listing).read_text(encoding="utf-8").splitlines()
    lost = broken(released, current)
    for promise in lost:
        print(f"no longer true: {promise}")
    print(f"{len(released) - len(lost)} of the release's {len(released)} promises are kept.")
    return 1 if lost or not released else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
