// Signs in and opens the seeded budget, which each fresh browser has to download.
waitForText('Sign in to this Actual instance', 'timeout:60s');
fill('input[type="password"]', getSecret('APP_PASSWORD'));
press('Enter');
click('text=Household', 'timeout:60s');
waitForText('Groceries', 'timeout:60s');
