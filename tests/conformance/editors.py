"""What each editor does to files that it opens and saves. Each function takes and gives texts by path."""
import json
from xml.etree import ElementTree


def only(fields: dict, names: str) -> dict:
    return {name: fields[name] for name in names.split() if name in fields}


# ---- Groot2 ----

GROOT_ATTRIBUTES = ("_failureIf _successIf _skipIf _while _onSuccess _onFailure _post _onHalted _autoremap "
                    "_description").split()


def save_groot_file(text: str) -> str:
    """Comments and unknown attributes go, and the rest come back in the editor's own order."""
    root = ElementTree.fromstring(text)
    root.attrib = only(root.attrib, "BTCPP_format main_tree_to_execute")
    root[:] = [child for child in root if child.tag in ("BehaviorTree", "TreeNodesModel", "include")]
    for element in root.iter():
        element.attrib = {name: value for name, value in sorted(element.attrib.items())
                          if not name.startswith("_") or name in GROOT_ATTRIBUTES}
    for tree in root.iter("BehaviorTree"):
        tree.attrib = only(tree.attrib, "ID _description")
    return ElementTree.tostring(root, encoding="unicode")


def save_in_groot(files: dict) -> dict:
    return {path: save_groot_file(text) if path.endswith(".xml") else text for path, text in files.items()}


# ---- Classic Behavior3 ----

CLASSIC_DEFAULTS = {"Limiter": {"maxLoop": 1}, "MaxTime": {"maxTime": 0}, "Repeater": {"maxLoop": -1},
                    "RepeatUntilFailure": {"maxLoop": -1}, "RepeatUntilSuccess": {"maxLoop": -1},
                    "Wait": {"milliseconds": 0}}


def save_classic_tree(tree: dict, defaults: dict) -> dict:
    """Missing properties take the palette's defaults, and children are ordered by where they are drawn."""
    nodes = {}
    for key, node in tree["nodes"].items():
        nodes[key] = saved = only(node, "id name title description display child children")
        saved["properties"] = {**defaults.get(node["name"], {}), **node.get("properties", {})}
        if "children" in saved:
            saved["children"] = sorted(saved["children"], key=lambda child: tree["nodes"][child]["display"]["y"])
    return {**only(tree, "version scope id title description root properties display"), "nodes": nodes}


def save_classic_file(text: str) -> str:
    file = json.loads(text)
    palette = [only(entry, "version scope name category title description properties")
               for entry in file.get("custom_nodes", [])]
    defaults = {**CLASSIC_DEFAULTS, **{entry["name"]: entry.get("properties") or {} for entry in palette}}
    if "trees" in file:
        saved = {**only(file, "version scope id name description selectedTree"),
                 "trees": [save_classic_tree(tree, defaults) for tree in file["trees"]]}
    else:
        saved = save_classic_tree(file, defaults)
    return json.dumps({**saved, "custom_nodes": palette})


def save_in_behavior3(files: dict) -> dict:
    return {path: save_classic_file(text) for path, text in files.items()}


# ---- Behavior3 workspaces ----

def save_workspace_node(node: dict, definitions: dict) -> dict:
    """Args and slots that the definition lacks go, and a missing arg takes its default."""
    saved = only(node, "id $id name desc disabled debug path")
    if "path" in node:
        return saved
    definition = definitions[node["name"]]
    args = definition.get("args", [])
    saved["args"] = {**{arg["name"]: arg["default"] for arg in args if "default" in arg},
                     **only(node.get("args", {}), " ".join(arg["name"] for arg in args))}
    for side in "input", "output":
        labels = definition.get(side, [])
        variadic = labels and labels[-1].endswith("...")
        saved[side] = node.get(side, [])[:None if variadic else len(labels)]
    saved["children"] = [save_workspace_node(child, definitions) for child in node.get("children", [])]
    return {name: value for name, value in saved.items() if value not in ([], {})}


def save_in_workspace(files: dict) -> dict:
    definitions = {entry["name"]: entry for entry in json.loads(files["node-config.b3-setting"])}

    def save(text: str) -> str:
        tree = only(json.loads(text), "version name desc root export prefix group vars import custom $override")
        tree["vars"] = [only(variable, "name desc") for variable in tree.get("vars", [])]
        return json.dumps({**tree, "root": save_workspace_node(tree["root"], definitions)}, sort_keys=True)

    return {path: save(text) if path.endswith(".json") else text for path, text in files.items()}
