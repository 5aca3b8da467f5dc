"""Reads a job as JSON, and prints the fuel that wasmtime burns on it. It shares no code with the meter."""
import json
import struct
import sys

import wasmtime

config = wasmtime.Config()
config.consume_fuel = True
engine = wasmtime.Engine(config)


class Running:
    def __init__(self, module):
        self.store = wasmtime.Store(engine)
        self.store.set_fuel(2**62)
        imports = [wasmtime.Func(self.store, wanted.type, lambda *_: None) for wanted in module.imports]
        self.exports = wasmtime.Instance(self.store, module, imports).exports(self.store)

    def call(self, name, *arguments):
        return self.exports[name](self.store, *arguments)

    def fuel_of(self, work):
        before = self.store.get_fuel()
        work()
        return before - self.store.get_fuel()


class Role(Running):
    def __init__(self, module, setup):
        super().__init__(module)
        self.call("_initialize")
        self.slot = self.call("zk_open")
        self.request("zk_create", setup)

    def request(self, entry, items):
        data = b"".join(struct.pack("<I", len(item)) + item for item in map(bytes.fromhex, items))
        self.exports["memory"].write(self.store, data, self.call("zk_request", self.slot, len(data)))
        assert self.call(entry, self.slot) == 0


def play(job):
    module = wasmtime.Module.from_file(engine, job["path"])
    fuel = []
    for run in job["runs"]:
        roles = {name: Role(module, setup) for name, setup in run["setups"].items()}
        for step in run["steps"]:
            role = roles[step["role"]]
            fuel.append(role.fuel_of(lambda: role.request("zk_step", step["items"])))
    return fuel


def call(job):
    wasm = wasmtime.wat2wasm(job["text"])
    running = Running(wasmtime.Module(engine, wasm))
    return {"hex": wasm.hex(), "fuel": [running.fuel_of(lambda: running.call(*words)) for words in job["calls"]]}


job = json.load(sys.stdin)
json.dump(call(job) if "text" in job else play(job), sys.stdout)
