import { closestCenter, DndContext, PointerSensor, useSensor, useSensors } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import InputLabel from '@mui/material/InputLabel';
import MenuItem from '@mui/material/MenuItem';
import Select from '@mui/material/Select';
import Slider from '@mui/material/Slider';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import ReactSelect from 'react-select';

function Task({ name }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id: name });
  const style = { padding: 12, transition, transform: transform ? `translateY(${transform.y}px)` : undefined };
  return (
    <li ref={setNodeRef} style={style} {...attributes} {...listeners}>
      {name}
    </li>
  );
}

function Tasks() {
  const [names, setNames] = useState(['Plan', 'Build', 'Ship']);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { delay: 250, tolerance: 5 } }));
  const reorder = ({ active, over }) => {
    const order = arrayMove(names, names.indexOf(active.id), names.indexOf(over.id));
    setNames(order);
    window.saw(order.join());
  };
  return (
    <DndContext sensors={sensors} collisionDetection={closestCenter} onDragEnd={reorder}>
      <SortableContext items={names}>
        <ul>
          {names.map((name) => (
            <Task key={name} name={name} />
          ))}
        </ul>
      </SortableContext>
    </DndContext>
  );
}

const sizes = ['Small', 'Medium', 'Large'].map((label) => ({ label, value: label }));

createRoot(document.querySelector('main')).render(
  <div style={{ width: 400, margin: 40 }}>
    <Slider aria-label="Volume" defaultValue={20} onChangeCommitted={(_, value) => window.saw(value)} />
    <InputLabel id="plan">Billing</InputLabel>
    <Select labelId="plan" defaultValue="Monthly" onChange={({ target }) => window.saw(target.value)}>
      <MenuItem value="Monthly">Monthly</MenuItem>
      <MenuItem value="Yearly">Yearly</MenuItem>
    </Select>
    <label htmlFor="size">Size</label>
    <ReactSelect inputId="size" isSearchable={false} options={sizes} onChange={({ value }) => window.saw(value)} />
    <Tasks />
  </div>,
);
