// What this browser keeps across a reload: the operator's name, and anything typed or decided but not yet saved.

/** A browser may forbid storage, or have none left. The page then works as before, without this safety net. */
function safely(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** A Map whose entries are also kept in the browser, under a name. */
export class KeptMap extends Map {
  #prefix;

  constructor(name) {
    super();
    this.#prefix = `lanewise:${name}:`;
    for (const [key, text] of safely(Object.entries) ?? []) {
      if (key.startsWith(this.#prefix)) safely(() => super.set(key.slice(this.#prefix.length), JSON.parse(text)));
    }
  }

  set(key, value) {
    safely((storage) => storage.setItem(this.#prefix + key, JSON.stringify(value)));
    return super.set(key, value);
  }

  delete(key) {
    safely((storage) => storage.removeItem(this.#prefix + key));
    return super.delete(key);
  }
}

const nameField = document.querySelector("#operator");
nameField.value = safely((storage) => storage.operator) ?? "";
nameField.oninput = () => setOperator(nameField.value);
nameField.onkeydown = ({ key }) => {
  if (key === "Enter") nameField.blur();
};

export const operator = () => nameField.value.trim();

export function setOperator(name) {
  if (nameField.value !== name) nameField.value = name;
  safely((storage) => (storage.operator = name));
}
