// Copies what an origin keeps in the browser, and puts it back.

import { NativePromise } from "./native";

interface Stored {
  local: [string, string][];
  session: [string, string][];
  databases: Database[];
}

interface Database {
  name: string;
  version: number;
  stores: Store[];
}

interface Store {
  name: string;
  options: IDBObjectStoreParameters;
  indexes: { name: string; keyPath: string | string[]; options: IDBIndexParameters }[];
  records: [key: Packed, value: Packed][];
}

/** A value with its type spelt out, since a database holds more kinds of value than JSON does. */
type Packed = [type: string, content?: unknown];

/** Nothing when the origin keeps nothing. */
export async function saveStorage(): Promise<{ origin: string; content: Stored } | undefined> {
  if (!window.origin.startsWith("http")) return undefined;
  const names = (await indexedDB.databases()).flatMap(({ name }) => name ?? []);
  const databases = await NativePromise.all(names.map(saveDatabase));
  const content = { local: Object.entries(localStorage), session: Object.entries(sessionStorage), databases };
  return Object.values(content).some((list) => list.length > 0) ? { origin: window.origin, content } : undefined;
}

/** Clears what the tab itself keeps, and tells for which origin it did. */
export function clearTab(): string {
  window.name = "";
  if (window.origin.startsWith("http")) sessionStorage.clear();
  return window.origin;
}

export async function restoreStorage({ local, session, databases }: Stored): Promise<void> {
  for (const [key, value] of local) localStorage.setItem(key, value);
  for (const [key, value] of session) sessionStorage.setItem(key, value);
  await NativePromise.all(databases.map(restoreDatabase));
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new NativePromise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function saveDatabase(name: string): Promise<Database> {
  const database = await result(indexedDB.open(name));
  const stores: Store[] = [];
  for (const storeName of database.objectStoreNames) {
    const store = database.transaction(storeName).objectStore(storeName);
    const indexes = [...store.indexNames].map((indexName) => {
      const { keyPath, unique, multiEntry } = store.index(indexName);
      return { name: indexName, keyPath, options: { unique, multiEntry } };
    });
    const [keys, values] = await NativePromise.all([result(store.getAllKeys()), result(store.getAll())]);
    const records = keys.map((key, at): [Packed, Packed] => [pack(key), pack(values[at])]);
    const options = { keyPath: store.keyPath, autoIncrement: store.autoIncrement };
    stores.push({ name: storeName, options, indexes, records });
  }
  database.close();
  return { name, version: database.version, stores };
}

async function restoreDatabase({ name, version, stores }: Database): Promise<void> {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, options, indexes, records } of stores) {
      const store = opening.result.createObjectStore(name, options);
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index.options);
      for (const [key, value] of records) {
        store.put(unpack(value), store.keyPath === null ? (unpack(key) as IDBValidKey) : undefined);
      }
    }
  };
  (await result(opening)).close();
}

/** Blobs and keys that cannot be exported come out as empty objects. */
function pack(value: unknown): Packed {
  if (value === undefined) return ["undefined"];
  if (typeof value === "bigint") return ["bigint", String(value)];
  if (value === null || typeof value !== "object") return ["plain", value];
  if (value instanceof Date) return ["date", value.getTime()];
  if (value instanceof ArrayBuffer) return ["buffer", [...new Uint8Array(value)]];
  if (value instanceof Uint8Array) return ["bytes", [...value]];
  if (value instanceof Map) return ["map", [...value].map(pack)];
  if (value instanceof Set) return ["set", [...value].map(pack)];
  return Array.isArray(value) ? ["array", value.map(pack)] : ["object", Object.entries(value).map(pack)];
}

function unpack([type, content]: Packed): unknown {
  const items = <Item>() => (content as Packed[]).map(unpack) as Item[];
  const makers: Record<string, () => unknown> = {
    bigint: () => BigInt(content as string),
    date: () => new Date(content as number),
    buffer: () => new Uint8Array(content as number[]).buffer,
    bytes: () => new Uint8Array(content as number[]),
    map: () => new Map(items<[unknown, unknown]>()),
    set: () => new Set(items()),
    array: items,
    object: () => Object.fromEntries(items<[string, unknown]>()),
  };
  return makers[type]?.() ?? content;
}
