interface Props<Name extends string> {
  label: string;
  names: Name[];
  current: Name;
  onSelect: (name: Name) => void;
}

export function Tabs<Name extends string>({ label, names, current, onSelect }: Props<Name>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const distance = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!distance) return;
    event.preventDefault();
    const next = (names.indexOf(current) + distance + names.length) % names.length;
    onSelect(names[next] ?? current);
    (event.currentTarget as HTMLElement).querySelectorAll("button")[next]?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
