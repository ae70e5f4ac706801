// Signs in with a secret and downloads a file.
// baas run examples/programs/download-inventory.js --secret SHOP_PASSWORD

navigate(`${getValue('shop') || 'http://127.0.0.1:4100'}/admin/inventory`);
fill('label=Email', 'staff@example.com');
fill('label=Password', getSecret('SHOP_PASSWORD'));
press('Enter');

click('role=link[name="Export CSV"]');
assertThat(waitFileDownload('10s'), 'The export should download a file');
