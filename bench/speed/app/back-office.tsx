// A page as real apps make it: React, with Material UI's markup, styles, ripples and transitions.
import {
  AppBar,
  Avatar,
  Box,
  Button,
  Checkbox,
  Chip,
  CssBaseline,
  Link,
  List,
  ListItemButton,
  ListItemText,
  Paper,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableContainer,
  TableHead,
  TableRow,
  TextField,
  Toolbar,
  Typography,
} from '@mui/material';
import { type ReactElement, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { appRows, buttons, fields } from './sizes.ts';

const times = (count: number, make: (index: number) => ReactElement): ReactElement[] =>
  Array.from({ length: count }, (_, index) => make(index));

function Filters(): ReactElement {
  const empty: string[] = Array(fields).fill('');
  const [values, setValues] = useState(empty);
  return (
    <Paper component="form" aria-label="Filters" onReset={() => setValues(empty)} sx={{ p: 2 }}>
      <Stack direction="row" useFlexGap spacing={2} sx={{ flexWrap: 'wrap' }}>
        {times(fields, (index) => (
          <TextField
            key={index}
            id={`f${index}`}
            label={`Field ${index}`}
            value={values[index]}
            onChange={({ target }) => setValues((before) => before.with(index, target.value))}
          />
        ))}
        {times(buttons, (index) => (
          <Button key={index} id={`b${index}`} variant="outlined">
            Button {index}
          </Button>
        ))}
      </Stack>
    </Paper>
  );
}

function Product({ index }: { index: number }): ReactElement {
  return (
    <TableRow hover>
      <TableCell padding="checkbox">
        <Checkbox slotProps={{ input: { 'aria-label': 'Select' } }} />
      </TableCell>
      <TableCell>
        <Stack direction="row" spacing={2}>
          <Avatar>{String.fromCharCode(65 + (index % 26))}</Avatar>
          <Box>
            <Link href={`/items/${index}`}>Item {index}</Link>
            <Typography variant="body2">A sturdy thing for everyday use.</Typography>
          </Box>
        </Stack>
      </TableCell>
      <TableCell>
        <Chip label={index % 7 ? 'In stock' : 'Ordered'} size="small" />
      </TableCell>
      <TableCell align="right">${index}.00</TableCell>
      <TableCell>
        <Button size="small">Add to cart</Button>
      </TableCell>
    </TableRow>
  );
}

function BackOffice(): ReactElement {
  return (
    <>
      <CssBaseline />
      <AppBar position="sticky">
        <Toolbar>
          <Typography component="h1">Products</Typography>
        </Toolbar>
      </AppBar>
      <Stack direction="row">
        <List component="nav">
          {['Orders', 'Products', 'Customers', 'Reports', 'Settings'].map((name) => (
            <ListItemButton key={name}>
              <ListItemText primary={name} />
            </ListItemButton>
          ))}
        </List>
        <Stack component="main" spacing={2} sx={{ p: 2 }}>
          <Filters />
          <TableContainer component={Paper}>
            <Table aria-label="Products">
              <TableHead>
                <TableRow>
                  {['Selected', 'Product', 'State', 'Price', 'Actions'].map((name) => (
                    <TableCell key={name}>{name}</TableCell>
                  ))}
                </TableRow>
              </TableHead>
              <TableBody>
                {times(appRows, (index) => (
                  <Product key={index} index={index} />
                ))}
              </TableBody>
            </Table>
          </TableContainer>
        </Stack>
      </Stack>
    </>
  );
}

const root = createRoot(document.body.appendChild(document.createElement('div')));
// At once, so that the page is whole when it has loaded.
flushSync(() => root.render(<BackOffice />));
